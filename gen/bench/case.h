// What the generated cases of a benchmark and the program that times them pass to each other.
// Both are built as CUDA or as HIP.
#ifndef GB_CASE_H
#define GB_CASE_H

#include "format.h"

#include <algorithm>
#include <vector>

enum { GB_BLOCK = 256, GB_SETS = 4, GB_MAX_ARGUMENTS = 16 };
enum gb_way { GB_THROUGHPUT, GB_LATENCY, GB_STREAM, GB_WAYS };

struct gb_launch {
  void *in[GB_MAX_ARGUMENTS];
  unsigned stirred[GB_MAX_ARGUMENTS];  // the bits of each word that change from call to call
  unsigned fraction[GB_MAX_ARGUMENTS]; // if not 0, a value without any of these bits stays
  void *out;
  int steps; // of a loop, or packets for each thread of a stream
};

struct gb_argument {
  gv_format format; // of a lane
  int lane_bytes;   // or 0 for half a byte
  int bytes;        // for one call
  bool is_small;    // an int that counts or scales
  bool in_memory;
  std::vector<long long> values; // if it may take only these
};

struct gb_contender {
  const char *label;
  void (*kernels[GB_WAYS])(gb_launch);
};

struct gb_case {
  const char *name;
  std::vector<gb_argument> arguments;
  gv_format result; // of the first lane that it gives
  int result_bytes;
  int packet;   // calls for each packet of a stream
  bool compare; // count the arguments on which a baseline's result differs from ours
  std::vector<gb_contender> contenders; // the empty loop, ours, and then the baselines
};

bool gb_add(const gb_case &added);

#endif
