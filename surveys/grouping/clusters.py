"""Joins the closest two clusters, again and again, while never joining two that conflict."""

from dataclasses import dataclass

import numpy as np

from common.arrays import Bools, Floats, Ints

_POPULARITY_PULL = 0.06


@dataclass
class Clusters:
    """Row i of each array describes the cluster whose first group is i. Joining changes the arrays in place."""

    shares: Floats  # of all the answers given
    products: Floats  # dot products of the clusters' summed vectors
    linked: Bools  # two clusters hold texts that are as good as the same
    apart: Bools

    def join_all(self, threshold: float) -> Ints:
        """For each group, the first group of the cluster that it ends in."""
        homes = np.arange(len(self.shares))
        np.fill_diagonal(self.apart, True)
        scores = np.array([self._scores(row) for row in range(len(homes))])
        partners = scores.argmax(axis=1)
        while (best := scores[np.arange(len(homes)), partners]).max() >= threshold:
            one = int(best.argmax())
            kept, gone = sorted((one, int(partners[one])))
            self._join(kept, gone)
            homes[homes == gone] = kept
            scores[gone] = scores[:, gone] = -np.inf
            scores[kept] = scores[:, kept] = self._scores(kept)
            # Any other row's best pair stands, or else it now lies in the kept row, which is searched again.
            stale = np.isin(partners, (kept, gone)) & (best >= threshold)
            stale[kept] = True
            partners[stale] = scores[stale].argmax(axis=1)
        return homes

    def _scores(self, row: int) -> Floats:
        squares = self.products.diagonal()
        cosines = self.products[row] / np.sqrt(squares[row] * squares)
        # A stray answer more likely belongs with a popular answer than with another stray.
        pull = _POPULARITY_PULL * np.log(10 * np.clip(self.shares[row] + self.shares, 0.02, 0.5))
        return np.where(self.apart[row], -np.inf, cosines + pull + 2 * self.linked[row])

    def _join(self, kept: int, gone: int) -> None:
        self.shares[kept] += self.shares[gone]
        for matrix in (self.products, self.linked, self.apart):  # adding truth values is "or"
            matrix[kept] += matrix[gone]
            matrix[:, kept] += matrix[:, gone]
        self.apart[gone] = self.apart[:, gone] = True
