"""The tables of the fast paths."""

import activation_polynomials
import tables


def test_the_script_reproduces_the_tables():
    assert tables.text() == tables.TABLES.read_text()


def test_the_script_reproduces_the_polynomials_of_the_activations():
    texts = activation_polynomials.texts()
    assert texts == {path: path.read_text() for path in texts}
