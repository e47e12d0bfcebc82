"""Inputs of f64 that are hard by construction, and that no random search would meet.

Run as a program, it writes them to a folder for `gpumath verify --inputs`.
"""

import math
import random
import sys
from pathlib import Path

import mpmath as mp


def neighbours(x, reach=1):
    return [x + step * math.ulp(x) for step in range(-reach, reach + 1)]


def exact_powers(dice):
    """(m^(2^k))^(n / 2^k) is exact or a tie while m^n has at most 54 bits. Some are subnormal."""
    for k in range(6):
        for n in range(1, 36, 1 + (k > 0)):
            largest = int(min(2 ** (54 / n), 2 ** (53 / 2**k)))
            for m in {largest - 1 | 1, dice.randint(1, largest) | 1, 3} if largest > 2 else ():
                for size in (0, -1074 - dice.randrange(3), -1074 - int(n * math.log2(m)), 969):
                    if -1074 <= (shift := size // n * 2**k) < 970:
                        for x in neighbours(math.ldexp(m**2**k, shift)):
                            yield from ((x, n / 2**k), (x, -n / 2**k))


def plain_powers():
    """Powers of 2 at the ends of the range, and bases next to 1."""
    for shift in (-1074, -1024, -215, -43, -25, -5, -1, 1, 5, 512):
        for size in (-1076, -1075, -1074, 1023, 1024):
            yield from ((2.0**shift, y) for y in neighbours(size / shift))
    for steps in range(-8, 9):
        for y in (0.5, -0.5, 1.5, 0.25, -1, 2, 3, 2.0**52, 2.0**61, 2.0**-5):
            yield 1 + steps * 2.0**-53, y


def right_triangles(dice):
    """A whole hypotenuse of 54 bits is a tie. A short side may add just half a last place."""
    for _ in range(300):
        m, n = dice.randrange(2**26, 2**27), dice.randrange(2**25, 2**26)
        shift = dice.choice((0, 0, -1074, -1100, 969))
        yield math.ldexp(m * m - n * n, shift), math.ldexp(2 * m * n, shift)
        x = 1 + dice.random()
        yield from ((x, y) for y in neighbours(math.sqrt(dice.randint(1, 4) * x * 2.0**-52)))


def flat_angles(dice):
    """The angle is a trace below y / x, which is a double or, among the subnormals, a tie."""
    for size in (*range(-1080, -1015), *range(-130, -20), -300, -700):
        digits, x = dice.choice((1, 3, 5, dice.getrandbits(26) | 1)), dice.getrandbits(26) | 1
        for y in neighbours(math.ldexp(digits * x, size + 500)):
            yield from ((y, math.ldexp(x, 500)), (y, -math.ldexp(x, 500)))


def quarter_turns():
    """In every seventh binade, doubles nearest to a multiple of pi / 2, by continued fractions."""
    yield (math.ldexp(6381956970095103, 797),)  # the nearest of all
    for shift in range(-52, 972, 7):
        rest, before, digits = mp.frac(mp.ldexp(2, shift) / mp.pi), 0, 1
        while (following := int(1 / rest) * digits + before) < 2**53:
            rest, before, digits = mp.frac(1 / rest), digits, following
        yield (math.ldexp(digits, shift),)


def zeros_of_lgamma():
    """There are two between each two negative whole numbers, ever nearer to them."""
    zeros = [1.0, 2.0]
    for pole in range(2, 19):
        for side in (-1, 1) if pole > 2 else (-1,):
            near, far = mp.mpf(-pole), mp.mpf(-pole) + side * 0.5
            with mp.workprec(80):
                for _ in range(56):
                    middle = (near + far) / 2
                    near, far = (middle, far) if abs(mp.rgamma(middle)) < 1 else (near, middle)
            zeros.append(float(far))
    return [(x,) for zero in zeros for x in neighbours(zero, 3)]


def write(folder):
    dice = random.Random(1)
    with mp.workprec(1300):
        turns = list(quarter_turns())
    poles = [(x,) for n in range(1, 190, 3) for x in (*neighbours(-n), 0.5 - n, n)]
    cubes = [dice.getrandbits(17) ** 3 * 8.0 ** dice.randint(-358, 320) for _ in range(100)]
    files = {
        **dict.fromkeys(("sin", "cos", "tan"), turns),
        "pow": [*exact_powers(dice), *plain_powers()],
        "hypot": right_triangles(dice),
        "atan2": flat_angles(dice),
        "cbrt": [(x,) for cube in cubes for x in neighbours(cube)],
        "lgamma": zeros_of_lgamma() + poles,
        "tgamma": poles,
    }
    folder.mkdir(exist_ok=True)
    for name, rows in files.items():
        lines = (" ".join(float(x).hex() for x in row) + "\n" for row in rows)
        (folder / f"{name}.txt").write_text("".join(lines))
    return folder


if __name__ == "__main__":
    write(Path(sys.argv[1]))
