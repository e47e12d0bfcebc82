format: 1
family: complex
summary: The inverse functions, and those that are accurate near 0.
helpers:
  - {file: complex/inverse_cf32.c, types: [f32, f64]}
  - complex/level.c

functions:
  - name: asin
    summary: The inverse sine, with cuts along the real axis outside -1 to 1.
    signature: T (T z)
    types: [cf32, cf64]
    reference: asin(z)
    special:
      isinf(z): complex(atan2(re(z), abs(im(z))), copysign(inf, im(z)))
      re(z) == 0 and isnan(im(z)): z
      isnan(z): complex(nan, nan)
    max_ulp: 8
    rivals:
      Thrust: thrust::asin(thrust::complex<{{ T.scalar }}>(z.re, z.im))
      "cuda::std": cuda::std::asin(cuda::std::complex<{{ T.scalar }}>(z.re, z.im))
    implementations:
      - when: f32_flush
        types: [cf32]
        body: |
          gm_cf64 wide = gm_asin_cf64(gm_soft_widen_signs_cf32(z));
          return gm_make_cf32(gm_f32_from_f64(wide.re), gm_f32_from_f64(wide.im));
      - body: |
          T arc = gm_soft_arc_{{ type }}(z);
          return gm_make_{{ type }}(gm_atan2_{{ T.element }}(z.re, arc.re), gm_copysign_{{ T.element }}(arc.im, z.im));

  - name: acos
    summary: The inverse cosine, with the cuts of asin.
    signature: T (T z)
    types: [cf32, cf64]
    reference: acos(z)
    special:
      isinf(z): complex(abs(arg(z)), -copysign(inf, im(z)))
    max_ulp: 8
    rivals:
      Thrust: thrust::acos(thrust::complex<{{ T.scalar }}>(z.re, z.im))
      "cuda::std": cuda::std::acos(cuda::std::complex<{{ T.scalar }}>(z.re, z.im))
    implementations:
      - when: f32_flush
        types: [cf32]
        body: |
          gm_cf64 wide = gm_acos_cf64(gm_soft_widen_signs_cf32(z));
          return gm_make_cf32(gm_f32_from_f64(wide.re), gm_f32_from_f64(wide.im));
      - body: |
          T arc = gm_soft_arc_{{ type }}(z);
          return gm_make_{{ type }}(gm_atan2_{{ T.element }}(arc.re, z.re),
              gm_neg_{{ T.element }}(gm_copysign_{{ T.element }}(arc.im, z.im)));

  - name: acosh
    summary: The inverse hyperbolic cosine, with a cut along the real axis below 1.
    signature: T (T z)
    types: [cf32, cf64]
    reference: acosh(z)
    special:
      isinf(z): complex(inf, arg(z))
      re(z) == 0 and isnan(im(z)): complex(nan, copysign(pi / 2, im(z)))
    max_ulp: 8
    rivals:
      Thrust: thrust::acosh(thrust::complex<{{ T.scalar }}>(z.re, z.im))
      "cuda::std": cuda::std::acosh(cuda::std::complex<{{ T.scalar }}>(z.re, z.im))
    implementations:
      - when: f32_flush
        types: [cf32]
        body: |
          gm_cf64 wide = gm_acosh_cf64(gm_soft_widen_signs_cf32(z));
          return gm_make_cf32(gm_f32_from_f64(wide.re), gm_f32_from_f64(wide.im));
      - body: |
          T arc = gm_soft_arc_{{ type }}(z);
          return gm_make_{{ type }}(arc.im, gm_copysign_{{ T.element }}(gm_atan2_{{ T.element }}(arc.re, z.re), z.im));

  - name: atanh
    summary: The inverse hyperbolic tangent, with the cuts of asin.
    signature: T (T z)
    types: [cf32, cf64]
    reference: atanh(z)
    special:
      isinf(z): complex(copysign(0, re(z)), if(isnan(im(z)), nan, copysign(pi / 2, im(z))))
      re(z) == 0 and isnan(im(z)): z
      isnan(z): complex(nan, nan)
    max_ulp: 8
    rivals:
      Thrust: thrust::atanh(thrust::complex<{{ T.scalar }}>(z.re, z.im))
      "cuda::std": cuda::std::atanh(cuda::std::complex<{{ T.scalar }}>(z.re, z.im))
    implementations:
      - when: f32_flush
        types: [cf32]
        body: |
          gm_cf64 wide = gm_atanh_cf64(gm_soft_widen_signs_cf32(z));
          return gm_make_cf32(gm_f32_from_f64(wide.re), gm_f32_from_f64(wide.im));
      - body: return gm_soft_atanh_{{ type }}(z);

  # Swapping the parts turns a circular function that is odd into the hyperbolic one, and back.
  - name: asinh
    summary: The inverse hyperbolic sine, with cuts along the imaginary axis outside -i to i.
    signature: T (T z)
    types: [cf32, cf64]
    reference: asinh(z)
    special:
      isinf(z): complex(copysign(inf, re(z)), atan2(im(z), abs(re(z))))
      im(z) == 0 and isnan(re(z)): z
      isnan(z): complex(nan, nan)
    max_ulp: 8
    rivals:
      Thrust: thrust::asinh(thrust::complex<{{ T.scalar }}>(z.re, z.im))
      "cuda::std": cuda::std::asinh(cuda::std::complex<{{ T.scalar }}>(z.re, z.im))
    implementations:
      - body: |
          T swapped = gm_asin_{{ type }}(gm_make_{{ type }}(z.im, z.re));
          return gm_make_{{ type }}(swapped.im, swapped.re);

  - name: atan
    summary: The inverse tangent, with the cuts of asinh.
    signature: T (T z)
    types: [cf32, cf64]
    reference: atan(z)
    special:
      isinf(z): complex(if(isnan(re(z)), nan, copysign(pi / 2, re(z))), copysign(0, im(z)))
      im(z) == 0 and isnan(re(z)): z
      isnan(z): complex(nan, nan)
    max_ulp: 8
    rivals:
      Thrust: thrust::atan(thrust::complex<{{ T.scalar }}>(z.re, z.im))
      "cuda::std": cuda::std::atan(cuda::std::complex<{{ T.scalar }}>(z.re, z.im))
    implementations:
      - body: |
          T swapped = gm_atanh_{{ type }}(gm_make_{{ type }}(z.im, z.re));
          return gm_make_{{ type }}(swapped.im, swapped.re);

  - name: log10
    summary: The logarithm to base 10, with the cut of log.
    signature: T (T z)
    types: [cf32, cf64]
    reference: log10(z)
    max_ulp: 8
    rivals:
      Thrust: thrust::log10(thrust::complex<{{ T.scalar }}>(z.re, z.im))
      "cuda::std": cuda::std::log10(cuda::std::complex<{{ T.scalar }}>(z.re, z.im))
    implementations:
      - body: return gm_soft_times_{{ type }}(gm_log_{{ type }}(z), ({{ T.scalar }})0.4342944819032518);

  - name: log1p
    summary: log(1 + z), accurate near 0 and where the size of 1 + z is near 1.
    signature: T (T z)
    types: [cf32, cf64]
    reference: log1p(z)
    special:
      z == 0: z
      isinf(z): complex(inf, arg(z))
    max_ulp: 8
    implementations:
      - when: f32_flush
        types: [cf32]
        body: |
          gm_cf64 wide = gm_log1p_cf64(gm_soft_widen_signs_cf32(z));
          return gm_make_cf32(gm_f32_from_f64(wide.re), gm_f32_from_f64(wide.im));
      - body: return gm_soft_log1p_{{ type }}(z);

  - name: expm1
    summary: exp(z) - 1, accurate near 0 and wherever its real part is near 0.
    signature: T (T z)
    types: [cf32, cf64]
    reference: expm1(z)
    special:
      z == 0: z
      re(z) == -inf and not isfinite(im(z)): -1
      re(z) == inf and not isfinite(im(z)): complex(inf, nan)
    max_ulp: 8
    notes: |
      Near the curve on which the real part is 0, that is found again in more precision: for `cf32` in
      doubles, and for `cf64` in pairs of them. An argument within about 2^-30 of the curve, or near it with
      an imaginary part above 1024, takes tens of thousands of instructions, and more as that part grows.
    implementations:
      - when: f32_flush
        types: [cf32]
        body: |
          gm_cf64 wide = gm_expm1_cf64(gm_soft_widen_signs_cf32(z));
          return gm_make_cf32(gm_f32_from_f64(wide.re), gm_f32_from_f64(wide.im));
      - types: [cf32]
        body: |
          gm_bool cancels;
          T w = gm_soft_rough_expm1_cf32(z, &cancels);
          return gm_make_cf32(cancels ? gm_soft_level_of_floats(z.re, z.im) : w.re, w.im);
      - body: |
          gm_bool cancels;
          T w = gm_soft_rough_expm1_cf64(z, &cancels);
          return gm_make_cf64(cancels ? gm_soft_level(z.re, z.im) : w.re, w.im);

  - name: polar
    summary: The complex number of this modulus and angle.
    signature: T (T.element modulus, T.element angle)
    types: [cf32, cf64]
    reference: complex(modulus * cos(angle), modulus * sin(angle))
    max_ulp: 5.5
    notes: The parts are these two products, so an infinite modulus at the angle 0 has a NaN in it.
    rivals:
      Thrust: thrust::polar(modulus, angle)
      "cuda::std": cuda::std::polar(modulus, angle)
    implementations:
      - body: return gm_soft_times_{{ type }}(gm_soft_turn_{{ type }}(angle), modulus);
