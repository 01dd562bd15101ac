// The booleans of ../modelling.lua, in Manifold. The argument is the folder where npm has put manifold-3d.
import { pathToFileURL } from "node:url";

const { default: load } = await import(pathToFileURL(`${process.argv[2]}/node_modules/manifold-3d/manifold.js`));
const module = await load();
module.setup();

const a = module.Manifold.sphere(1, 200); // 20,000 triangles
const b = a.translate([0.6, 0.3, 0.2]);
const times = Array.from({ length: 11 }, () => {
  const start = performance.now();
  for (const result of [a.add(b), a.subtract(b), a.intersect(b)]) {
    result.numTri(); // a result is made when it is first read
    result.delete();
  }
  return performance.now() - start;
});
console.log(`time ${times.sort((first, second) => first - second)[5]}`);
