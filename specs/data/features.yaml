# Named conditions. A spec writes the name, and the headers define GM_HAS_<NAME>.
format: 1
features:
  nan_minmax:
    summary: A minimum and a maximum instruction that return a NaN operand.
    when: sm >= 80
  tanh_approx:
    summary: A hardware approximation of tanh.
    when: sm >= 75
