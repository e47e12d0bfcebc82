// An ordinary CUDA reduction, with nothing of HIP's or of ours in it.
template <class T> __device__ T warp_sum(T value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

__global__ void sum(const __nv_fp8_e4m3 *terms, int count, float *total, unsigned *negatives) {
  __shared__ float partial[32];
  const int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  float own = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += blockDim.x * gridDim.x)
    own += float(terms[i]);
  const unsigned votes = __ballot_sync(__activemask(), own < 0);
  if (threadIdx.x % 32 == 0) atomicAdd(negatives, __popc(votes));
  own = warp_sum(own);
  __syncwarp();
  if (lane == 0) partial[warp] = own;
  __syncthreads();
  own = threadIdx.x < blockDim.x / warpSize ? partial[lane] : 0;
  if (warp == 0) own = warp_sum(own);
  if (threadIdx.x == 0) atomicAdd(total, own);
}
