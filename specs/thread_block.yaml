format: 1
family: thread_block
summary: Reductions among the threads of a block or workgroup.
description: |
  All threads of the block make the call, with the same `scratch`: `GM_BLOCK_SCRATCH` values in shared
  memory. It is free again when the call returns. The block may have any size and up to three
  dimensions. These functions exist only in device code.

constants:
  GM_BLOCK_SCRATCH: {value: 32, summary: The number of values in the scratch memory of a block's reduction.}

functions:
  - name: impl_block_size
    summary: The number of threads in the block.
    signature: int (void)
    types: [u32]
    untyped: true
    requires: cuda or hip
    internal: true
    implementations:
      - {when: cuda, body: return (int)(blockDim.x * blockDim.y * blockDim.z);}
      - body: |
          return (int)(__builtin_amdgcn_workgroup_size_x() * __builtin_amdgcn_workgroup_size_y() *
                       __builtin_amdgcn_workgroup_size_z());

  - like: thread_block.impl_block_size
    name: impl_block_place
    summary: The place of this thread in the block, in the order that makes up its warps.
    implementations:
      - {when: cuda, body: return (int)(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));}
      - body: |
          unsigned line = __builtin_amdgcn_workitem_id_y() + __builtin_amdgcn_workgroup_size_y() * __builtin_amdgcn_workitem_id_z();
          return (int)(__builtin_amdgcn_workitem_id_x() + __builtin_amdgcn_workgroup_size_x() * line);

  - like: thread_block.impl_block_size
    name: impl_block_warp
    summary: The threads of this warp, which are fewer in the last of some blocks.
    signature: lanemask (void)
    implementations:
      - body: |
          int count = gm_impl_block_size() - (gm_impl_block_place() & -gm_warp_size());
          return count >= gm_warp_size() ? GM_FULL_MASK : ((gm_lanemask)1 << count) - 1;

  - like: thread_block.impl_block_size
    name: impl_block_wait
    summary: Waits for all threads of the block, and sees what they wrote before.
    signature: void (void)
    implementations:
      - {when: cuda, body: __syncthreads();}
      - body: |
          __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
          __builtin_amdgcn_s_barrier();
          __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");

  # name[6:] is the word after "block_".
  - name: block_add
    summary: The sum of v over the block, in each of its threads. Integers wrap.
    signature: T (T v, T *scratch)
    types: [i32, u32, i64, u64, f16, bf16, f32, f64]
    model: warp/models.c:block_add
    arguments: {scratch: {shared: true, count: 32}}
    requires: cuda or hip
    flag_proof: true
    notes: |
      Neighbours are added first, then neighbouring pairs, and so on, each sum rounded to nearest. So a
      block of one size gets the same bits at either warp size. `gm_block_sum_T_rn` depends on no order.
    implementations:
      - body: |
          int place = gm_impl_block_place();
          int warps = (gm_impl_block_size() + gm_warp_size() - 1) / gm_warp_size();
          v = gm_warp_{{ name[6:] }}_{{ type }}(gm_impl_block_warp(), v);
          if (warps == 1) return v;
          if (gm_lane_id() == 0) scratch[place / gm_warp_size()] = v;
          gm_impl_block_wait();
          if (place < warps) {
            v = gm_warp_{{ name[6:] }}_{{ type }}((gm_lanemask)(((gm_u64)1 << warps) - 1), scratch[place]);
            if (place == 0) scratch[0] = v;
          }
          gm_impl_block_wait();
          v = scratch[0];
          gm_impl_block_wait();
          return v;

  - like: thread_block.block_add
    name: block_min
    summary: The smallest v of the block, in each of its threads. It skips NaNs, and puts -0 below +0.
    model: warp/models.c:block_min
    flag_proof: ~
    notes: ~

  - like: thread_block.block_min
    name: block_max
    summary: The largest v of the block, in each of its threads. It skips NaNs, and puts -0 below +0.
    model: warp/models.c:block_max
