/* What a load or a store must give, whatever its hint. */
#include "model.h"

GV_SHARED void moved(gv_call *call) {
  for (int k = 0; k < call->outputs; k++) call->out[k] = call->in[k];
}
