// What web/build.ts gives the page's bundles.

declare module "built:page" {
  const page: {
    /** page.html, with its script element empty. */
    template: string;
    /** This and the next are gzipped, in base64. */
    style: string;
    /** The script of editor/, which sets the global `lobEditor`. */
    editor: string;
  };
  export default page;
}

declare module "built:editor" {
  /** A function, a method or a field. */
  export interface Member {
    name: string;
    /** A method's class, as the reference names it. */
    class?: string;
    /** For what can be called: its parameters and results, once for each overload. */
    signatures?: string[];
    /** For a field: its type, as the reference gives it. */
    detail?: string;
    text?: string;
    /** The types of the value itself, of a call's result, and of the table of options that a call takes. */
    is?: string;
    returns?: string;
    takes?: string;
  }

  const editor: {
    style: string;
    /** From tools/completions.lua. The globals are the members of `_G`. */
    types: Record<string, { parent?: string; members: Member[] }>;
  };
  export default editor;
}
