# The rounding modes: the constant in the headers, the modifier in PTX, and the words in the docs.
format: 1
modes:
  rn: {c: GM_RN, ptx: rn, meaning: "to nearest, ties to even"}
  rz: {c: GM_RZ, ptx: rz, meaning: toward zero}
  ru: {c: GM_RU, ptx: rp, meaning: toward +infinity}
  rd: {c: GM_RD, ptx: rm, meaning: toward -infinity}
