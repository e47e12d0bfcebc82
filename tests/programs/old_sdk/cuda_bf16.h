/* The same for bfloat16. */
#pragma once

class __align__(2) __nv_bfloat16 {
protected:
  unsigned short hidden;
};

class __align__(4) __nv_bfloat162 {
protected:
  unsigned hidden;
};
