# The files of musl's src/math that take the place of the system's maths library: every function
# whose result the C standard leaves open, and what those need.
set(maths_files
  __cos __cosdf __expo2 __expo2f __rem_pio2 __rem_pio2_large __rem_pio2f __sin __sindf __tan __tandf
  exp_data exp2f_data log_data log2_data log2f_data logf_data pow_data powf_data)
foreach(name
    acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp exp2 expm1 fmax fmin hypot log log10
    log1p log2 pow sin sincos sinh tan tanh
    __math_divzero __math_invalid __math_oflow __math_uflow __math_xflow)
  list(APPEND maths_files ${name} ${name}f)
endforeach()
