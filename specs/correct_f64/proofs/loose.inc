{# What loose_pairs.j2 shows of gm_cd_loose_quotient, gm_cd_fraction and gm_cd_pair_horner. #}

{# The quotient's relative error: for low parts of up to TAN_SHARE of one pair and TAN_LESSER of the
   other, and for those of up to SHARE of both. Its own low part is at most LOW of the high one. #}
{% set TAN_SHARE = 2 ** -18.4 %}
{% set TAN_LESSER = 2 ** -29 %}
{% set TAN_QUOTIENT = 2 ** -70 %}
{% set SHARE = 2 ** -44 %}
{% set QUOTIENT = 2 ** -94 %}
{% set LOW = 2 ** -49.5 %}

{# Its absolute error for a dividend below 2^-7 whose low part is below 2^-49, in whatever ratio. #}
{% set SMALL_QUOTIENT = 2 ** -99 %}

{# A step of the polynomial errs by STEP, and its low part is at most GROWTH above |sum.lo t|. #}
{% set STEP = 2 ** -97.5 %}
{% set GROWTH = 2 ** -49.2 %}

{# Sollya's claim for Taylor's series of a wide path: each term is the nearest, and those left out
   alternate and shrink, so that they come to less than the first. #}
{% macro taylor(terms, term, reach, bound) %}
procedure factorial(m) { var f; f = 1; for i from 2 to m do f = f * i; return f; };
{% for own in terms %}
n = {{ loop.index0 }}; below({{ own }} - {{ term }}, 2^-190);
{% endfor %}
n = {{ terms | length }}; below({{ term }} * ({{ reach }})^n, {{ bound }});
{% endmacro %}

{# Sollya's peak(P, left, right) bounds a polynomial, by its values at four times as many of
   Chebyshev's points as its degree (Ehlich and Zeller). #}
{% set peak %}
procedure peak(P, left, right) {
  var count, most, point, nested;
  count = 4 * degree(P); most = 0; nested = horner(P);
  for i from 1 to count do {
    point = round((left + right + (right - left) * cos((2 * i - 1) * pi / (2 * count))) / 2, 300, RN);
    most = max(most, sup(abs(evaluate(nested, [point; point]))));
  };
  return round(most * 1.083, 60, RU);
};
{% endset %}

{# Gappa's hint to try each binade of a variable. #}
{% macro binades(name, least, most, signed=false) %}
$ {{ name }} in ({% if signed %}{% for n in range(most, least - 1, -1) %}-1b{{ n }}, {% endfor %}{% endif -%}
  {% for n in range(least, most + 1) %}1b{{ n }}{{ ", " if not loop.last }}{% endfor %});
{% endmacro %}
