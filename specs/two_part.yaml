format: 1
family: rounded
summary: A sum or a product with its rounding error.

functions:
  - name: two_sum
    summary: x + y rounded to nearest, and in error exactly what that left out.
    signature: T (T x, T y, T *error)
    types: [f32, f64]
    reference: {return: x + y, error: x + y - rounded(x + y)}
    domain: isfinite(rounded(x + y))
    flag_proof: true
    notes: No step overflows unless the sum does, and no flag fuses or reorders the steps.
    implementations:
      - body: |
          T sum = gm_add_{{ type }}_rn(x, y);
          gm_bool is_first_larger = gm_bits_from_{{ type }}(x) << 1 >= gm_bits_from_{{ type }}(y) << 1;
          T left = gm_sub_{{ type }}_rn(is_first_larger ? x : y, sum);
          *error = gm_add_{{ type }}_rn(left, is_first_larger ? y : x);
          return sum;

  - name: two_product
    summary: x * y rounded to nearest, and in error what that left out, which is exact unless it underflows.
    signature: T (T x, T y, T *error)
    types: [f32, f64]
    reference: {return: x * y, error: x * y - rounded(x * y)}
    domain: isfinite(rounded(x * y))
    flag_proof: true
    implementations:
      - body: |
          T product = gm_mul_{{ type }}_rn(x, y);
          *error = gm_fma_{{ type }}_rn(x, y, gm_neg_{{ type }}(product));
          return product;
