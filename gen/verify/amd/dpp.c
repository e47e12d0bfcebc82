/* The data-parallel modifiers, by which a lane reads another's register. A row has 16 lanes. */
#include "amd/arithmetic.h"

enum { QUAD, OCTET, LEFT, RIGHT, ROTATE, WAVE_LEFT, WAVE_RIGHT, WAVE_ROL, WAVE_ROR, MIRROR, HALF_MIRROR, BROADCAST, SHARE, NEW_BROADCAST, XOR, KINDS };

static int source_of(int kind, int n, int lane) {
  int row = lane & ~15;
  int column = lane & 15;
  switch (kind) {
    case QUAD: return (lane & ~3) | (n >> 2 * (lane & 3) & 3);
    case OCTET: return (lane & ~7) | (n >> 3 * (lane & 7) & 7);
    case LEFT: return column + n < 16 ? lane + n : -1;
    case RIGHT: return column >= n ? lane - n : -1;
    case ROTATE: return row | ((column - n) & 15);
    case WAVE_LEFT: return lane < 63 ? lane + 1 : -1;
    case WAVE_RIGHT: return lane - 1;
    case WAVE_ROL: return (lane + 1) & 63;
    case WAVE_ROR: return (lane - 1) & 63;
    case MIRROR: return lane ^ 15;
    case HALF_MIRROR: return lane ^ 7;
    case BROADCAST: return (lane & ~n) - 1; /* the last lane of the row, or the half, before */
    case XOR: return lane ^ n;
    default: return row | n;
  }
}

void amd_decode_dpp(amd_syntax *syntax, amd_dpp *dpp) {
  static const char *const names[KINDS] = {"quad_perm", "dpp8", "row_shl", "row_shr", "row_ror", "wave_shl", "wave_shr", "wave_rol", "wave_ror", "row_mirror", "row_half_mirror", "row_bcast", "row_share", "row_newbcast", "row_xmask"};
  for (int kind = 0; kind < KINDS && !dpp->is_used; kind++) {
    int n = kind <= OCTET ? (int)amd_take_list(syntax, names[kind], 2 + (kind == OCTET), UINT32_MAX) : (int)amd_take_number(syntax, names[kind], -1);
    if (n < 0) continue;
    int64_t rows = amd_take_number(syntax, "row_mask", 15);
    int64_t banks = amd_take_number(syntax, "bank_mask", 15);
    dpp->is_used = true;
    dpp->reads_zero = amd_take(syntax, "bound_ctrl") || kind == OCTET;
    dpp->fetches_idle = amd_take_number(syntax, "fi", 0);
    for (int lane = 0; lane < AMD_MAX_LANES; lane++) {
      dpp->from[lane] = (int8_t)source_of(kind, n, lane);
      dpp->enabled |= (uint64_t)(rows >> lane / 16 & banks >> lane / 4 % 4 & 1) << lane;
    }
  }
}
