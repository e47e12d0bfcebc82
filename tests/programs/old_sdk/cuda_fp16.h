/* Half types with the least that any CUDA has had: no public member, no raw twin, no operator. */
#pragma once

class __align__(2) __half {
protected:
  unsigned short hidden;
};

class __align__(4) __half2 {
protected:
  unsigned hidden;
};
