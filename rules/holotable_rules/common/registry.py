"""The methods that every game shares."""

from ..methods import Methods

method = Methods()
