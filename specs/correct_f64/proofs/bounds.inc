{# What one proof shows and another takes as given. #}

{# The relative errors of the hardware's seeds, and of gm_cr_inverse and gm_cr_inverse_root. #}
{% set SEED = 2 ** -19 %}
{% set INVERSE = 2 ** -52.5 %}
{% set INVERSE_ROOT = 2 ** -52 %}

{# gm_cd_root and gm_cd_quotient, relative. #}
{% set PAIR = 2 ** -98 %}

{# The size of the exponentials' hi, and the relative error of gm_cd_exp_sum. #}
{% set HI = 0.001354 %}
{% set EXP = 2 ** -69.75 %}

{# gm_cd_exp_growth cancels most where k is small. With k = 0, lo is 0 and these are by the size of
   hi. Else they are for |k| <= 256, and for any k. #}
{% macro near_low(size) %}{{ size ** 3 / 5.9 + size * 2 ** -52 }}{% endmacro %}
{% macro near_error(size) %}{{ size ** 3 * 2 ** -51.9 + size * 2 ** -102 }}{% endmacro %}
{% set SIZES = [HI, HI * 0.85, HI * 0.7] %}
{% for n in range(1, 48) %}{{ SIZES.append(HI / 2 ** n) or "" }}{% endfor %}
{% set LOW = 2 ** -31 %}
{% set MIDDLE_ERROR = 2 ** -80.6 %}
{% set FAR_ERROR = 2 ** -72.5 %}

{# The logarithm's error is CUBE |z|^3 + LINEAR |log(x)|, and |z|^3 <= RATIO |log(x)|. #}
{% set Z = 0.003 %}
{% set CUBE = 2 ** -52.2 %}
{% set LINEAR = 2 ** -78.05 %}
{% set RATIO = 2 ** -17 %}
{% set LOG_LOW = 0.39 * RATIO %}
{% set LOG = CUBE * RATIO + LINEAR %}
{% set LOG_OF_PAIR = LOG + 2 ** -76 %}

{# What an estimate needs of its bound: its error, and the rounding in the test. #}
{% macro needed(hi, lo, exact) -%}
(|{{ hi }} + {{ lo }} - {{ exact }}| + |{{ lo }}| * 1025b-63)
{%- endmacro %}

{# Sollya's claim that a polynomial is within `bound` of a power series, whose n-th coefficient is
   `term`. Those are at most 1 and shrink, which bounds what is left after `count` of them. #}
{% macro near_series(polynomial, term, count, from, to, bound) %}
procedure factorial(m) { var f; f = 1; for i from 2 to m do f = f * i; return f; };
series = 0;
for n from {{ count - 1 }} to 0 by -1 do series = series * x + round({{ term }}, 300, RN);
reach = max(abs({{ from }}), abs({{ to }}));
below(sup(supnorm(horner({{ polynomial }}), horner(series), [{{ from }}; {{ to }}], absolute, 2^-10))
      + (reach^{{ count }} * abs(({{ term | replace("n", count | string) }})) + 2^-299) / (1 - reach), {{ bound }});
{% endmacro %}
