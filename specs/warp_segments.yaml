format: 1
family: warp
summary: Reductions and scans within segments of a warp.

functions:
  - name: warp_add
    variant: width
    operation: warp_add
    summary: The sum of v over each segment of width threads, in each of them.
    signature: T (lanemask mask, T v, int width)
    types: [i32, u32, i64, u64, f16, bf16, f32, f64, f16x2, bf16x2]
    model: warp/models.c:segment_add
    arguments:
      width: {values: [1, 2, 4, 8, 16, 32, 32, 64, 64], uniform: true}
    requires: cuda or hip
    flag_proof: true
    notes: |
      A segment that has a thread outside the mask gives an undefined value. With a constant width this is
      one shuffle and one operation for each halving, as the loop is that one writes by hand.
    rivals:
      by hand: >-
        {% if type in ("f32", "f64", "i32") %}[](unsigned m, {{ T }} s, int w) {
        for (int gap = 1; gap < w && gap < 32; gap *= 2) s += __shfl_xor_sync(m, s, gap); return s; }(mask, v, width){% endif %}
    implementations:
      - types: [i32, u32, i64, u64]
        body: |
          for (int gap = 1; gap < width && gap < gm_warp_size(); gap *= 2) {
            v = (T)((gm_{{ T.raw }})v + (gm_{{ T.raw }})gm_shfl_xor_{{ type }}(mask, v, gap, gm_warp_size()));
          }
          return v;
      - body: |
          for (int gap = 1; gap < width && gap < gm_warp_size(); gap *= 2) {
            v = gm_add_{{ type }}(v, gm_shfl_xor_{{ type }}(mask, v, gap, gm_warp_size()));
          }
          return v;

  # name[5:] is the word after "warp_".
  - name: warp_min
    variant: width
    operation: warp_min
    summary: The smallest v of each segment of width threads, in each of them.
    signature: T (lanemask mask, T v, int width)
    types: [i32, u32, i64, u64, f16, bf16, f32, f64, f16x2, bf16x2]
    model: warp/models.c:segment_min
    arguments:
      width: {values: [1, 2, 4, 8, 16, 32, 32, 64, 64], uniform: true}
    requires: cuda or hip
    notes: A segment that has a thread outside the mask gives an undefined value.
    implementations:
      - body: |
          for (int gap = 1; gap < width && gap < gm_warp_size(); gap *= 2) {
            v = gm_{{ "f" * (T.scalar.kind == "float") }}{{ name[5:] }}_{{ type }}(v, gm_shfl_xor_{{ type }}(mask, v, gap, gm_warp_size()));
          }
          return v;

  - name: warp_max
    variant: width
    operation: warp_max
    summary: The largest v of each segment of width threads, in each of them.
    signature: T (lanemask mask, T v, int width)
    types: [i32, u32, i64, u64, f16, bf16, f32, f64, f16x2, bf16x2]
    model: warp/models.c:segment_max
    arguments:
      width: {values: [1, 2, 4, 8, 16, 32, 32, 64, 64], uniform: true}
    requires: cuda or hip
    notes: A segment that has a thread outside the mask gives an undefined value.
    implementations:
      - body: |
          for (int gap = 1; gap < width && gap < gm_warp_size(); gap *= 2) {
            v = gm_{{ "f" * (T.scalar.kind == "float") }}max_{{ type }}(v, gm_shfl_xor_{{ type }}(mask, v, gap, gm_warp_size()));
          }
          return v;

  - name: warp_scan_add
    summary: The sum of v over this thread and those before it in its segment. Integers wrap.
    signature: T (lanemask mask, T v, int width)
    types: [i32, u32, i64, u64, f16, bf16, f32, f64]
    model: warp/models.c:scan_add
    arguments:
      width: {values: [1, 2, 4, 8, 16, 32, 32, 64, 64], uniform: true, default: 64}
    requires: cuda or hip
    flag_proof: true
    notes: |
      Those threads must be in the mask. Each adds the value 1 place before it, then the new value 2 places
      before it, and so on, each sum rounded to nearest.
    implementations:
      - body: |
          int place = gm_lane_id() & (width - 1);
          for (int gap = 1; gap < width && gap < gm_warp_size(); gap *= 2) {
            T before = gm_shfl_up_{{ type }}(mask, v, gap, gm_min_i32(width, gm_warp_size()));
            {% if T.kind == "float" %}
            if (place >= gap) v = gm_add_{{ type }}(before, v);
            {% else %}
            if (place >= gap) v = (T)((gm_{{ T.raw }})before + (gm_{{ T.raw }})v);
            {% endif %}
          }
          return v;

  - like: warp.warp_scan_add
    name: warp_exclusive_scan_add
    summary: The same without this thread's own v, so that the first of a segment gets 0.
    model: warp/models.c:exclusive_scan_add
    notes: ~
    implementations:
      - body: |
          T before = gm_shfl_up_{{ type }}(mask, gm_warp_scan_add_{{ type }}(mask, v, width), 1, width);
          return gm_lane_id() & (width - 1) ? before : {{ "gm_%s_from_bits(0)" % type if T.kind == "float" else 0 }};

  # name[10:] is the word after "warp_scan_".
  - like: warp.warp_scan_add
    name: warp_scan_min
    summary: The smallest v of this thread and those before it in its segment. It skips NaNs.
    model: warp/models.c:scan_min
    flag_proof: ~
    notes: Those threads must be in the mask.
    implementations:
      - body: |
          for (int gap = 1; gap < width && gap < gm_warp_size(); gap *= 2) {
            v = gm_{{ "f" * (T.kind == "float") }}{{ name[10:] }}_{{ type }}(gm_shfl_up_{{ type }}(mask, v, gap, gm_min_i32(width, gm_warp_size())), v);
          }
          return v;

  - like: warp.warp_scan_min
    name: warp_scan_max
    summary: The largest v of this thread and those before it in its segment. It skips NaNs.
    model: warp/models.c:scan_max
