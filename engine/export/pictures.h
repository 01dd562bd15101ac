/// Includes the header of each picture format.
#ifndef EXPORT_PICTURES_H
#define EXPORT_PICTURES_H

#include "export/gif.h"
#include "export/png.h"
#include "export/svg.h"

#endif
