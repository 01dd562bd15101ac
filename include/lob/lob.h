/// All of liblob.
#ifndef LOB_H
#define LOB_H

#include <lob/aim.h>
#include <lob/attractor.h>
#include <lob/base.h>
#include <lob/character.h>
#include <lob/color.h>
#include <lob/curve.h>
#include <lob/ease.h>
#include <lob/flight.h>
#include <lob/frustum.h>
#include <lob/matrix.h>
#include <lob/mesh.h>
#include <lob/mesh_builders.h>
#include <lob/mesh_file.h>
#include <lob/modelling.h>
#include <lob/noise.h>
#include <lob/particles.h>
#include <lob/quat.h>
#include <lob/shape.h>
#include <lob/steer.h>
#include <lob/tiles.h>
#include <lob/vector.h>
#include <lob/world.h>

#endif
