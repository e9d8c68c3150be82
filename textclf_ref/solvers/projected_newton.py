"""Newton steps for a single sigmoid with an L1 term. `working_set` finishes what they leave.

Under a weak penalty the classes are almost separated, and the curvature changes so quickly that
L-BFGS-B needs hundreds of passes over the data. Nearly all of the curvature then lies in the few
documents near the boundary, so Newton steps can be found cheaply from those alone.
"""

import numpy as np
from scipy import sparse

from textclf_ref.solvers.problem import Array, Problem, Solution
from textclf_ref.solvers.working_set import CAUTION

MAX_STEPS = 100
MAX_CG_STEPS = 8
CG_ACCURACY = 0.08
MAX_PROJECTIONS = 3
MAX_HALVINGS = 20
# A document with less than this share of the mean curvature enters only the Hessian's diagonal.
NEGLIGIBLE = 0.4
# Damping keeps a weight that has no curvature from moving a typical logit further than this.
REACH = 6


def projected_newton(problem: Problem, start: Array, tol: float) -> Solution:
    """Step until the last step gained, and the next promises, less than `tol`.

    All the steps together count as one in the history, as those of a working set do.
    """
    loss, design = problem.loss, problem.design.tocsc()
    rows = design.T
    squares = sparse.csr_array((design.data**2, design.indices, design.indptr), rows.shape)
    typical = np.sqrt(squares.sum(axis=1) / np.maximum(np.diff(design.indptr), 1))

    def evaluate(parameters: Array, logits: Array) -> tuple[float, Array]:
        smooth, probabilities = problem.smooth_part(parameters, logits)
        return float(smooth[0] + problem.l1 * np.abs(parameters[:-1]).sum()), probabilities

    parameters, logits = start, design @ start
    value, probabilities = evaluate(parameters, logits)
    first_value, gain, damping = value, 0.0, 0.1
    for _ in range(MAX_STEPS):
        gradient, weights = problem.gradient(parameters, probabilities)[:, 0], parameters[:-1, 0]
        chosen, left_out = _choose(weights, gradient[:-1], problem.l1)
        values = weights[chosen]
        signs = np.where(values != 0, np.sign(values), -np.sign(gradient[chosen]))
        columns, spreads = design[:, chosen], loss.spread(probabilities)[:, 0]

        # Centring the columns frees the weights from the bias, whose step then follows from theirs.
        total = spreads.sum()
        means = columns.T @ spreads / total
        slope = gradient[chosen] + problem.l1 * signs - means * gradient[-1]
        whole = (squares @ spreads)[chosen]
        curvature = np.maximum(whole - total * means**2, 1e-14 * whole) + 2 * problem.l2
        promised = (slope**2 / curvature).sum() / 2 + gradient[-1] ** 2 / (2 * total)
        if max(CAUTION * promised, gain) <= tol and not left_out:
            return Solution(parameters, [first_value, value], converged=True)

        extra = damping * curvature + np.abs(slope) * typical[chosen] / REACH
        step = _step(columns, spreads, curvature, extra, slope, values, signs)
        bias_step = -gradient[-1] / (total + abs(gradient[-1]) / REACH) - means @ step
        logit_step = (columns @ step + bias_step)[:, None]
        for halvings in range(MAX_HALVINGS):
            length, trial = 0.5**halvings, parameters.copy()
            trial[chosen, 0] += length * step
            trial[-1] += length * bias_step
            trial_logits = logits + length * logit_step
            trial_value, probabilities = evaluate(trial, trial_logits)
            if trial_value < value:
                break
        else:
            break
        gain = value - trial_value
        parameters, logits, value = trial, trial_logits, trial_value
        damping = 4 * damping if halvings else max(damping / 2, 1e-4)
    return Solution(parameters, [first_value, value], converged=False)


def _choose(weights: Array, gradient: Array, l1: float) -> tuple[np.ndarray, bool]:
    """Return the non-zero weights and the zeros most eager to move, and whether others would."""
    kept = np.flatnonzero(weights != 0)
    eager = np.flatnonzero((np.abs(gradient) > l1) & (weights == 0))
    room = max(100, len(kept) // 3)
    if len(eager) <= room:
        return np.append(kept, eager), False
    return np.append(kept, eager[np.argpartition(-np.abs(gradient[eager]), room)[:room]]), True


def _step(
    columns: sparse.csc_array,
    spreads: Array,
    curvature: Array,
    extra: Array,
    slope: Array,
    values: Array,
    signs: Array,
) -> Array:
    """Solve Hessian x step = -slope roughly, stopping at zero each weight that would cross it."""
    near = np.flatnonzero(spreads > NEGLIGIBLE * spreads.mean())
    roots = np.sqrt(spreads[near])
    part = columns[near]
    part.data *= roots[part.indices]
    transposed = part.T
    roots /= np.linalg.norm(roots)
    shifts = transposed @ roots
    own = np.bincount(
        np.repeat(np.arange(len(slope)), np.diff(part.indptr)), part.data**2, len(slope)
    )
    diagonal = extra + np.maximum(curvature - (own - shifts**2), 0)

    def hessian_times(direction: Array) -> Array:
        return (
            transposed @ (part @ direction) - shifts * (shifts @ direction) + diagonal * direction
        )

    step, scale, residual = np.zeros_like(slope), 1 / (curvature + extra), -slope
    for _ in range(MAX_PROJECTIONS):
        direction = scale * residual
        size = first_size = residual @ direction
        for _ in range(MAX_CG_STEPS):
            if size <= CG_ACCURACY * first_size:
                break
            product = hessian_times(direction)
            length = size / (direction @ product)
            step += length * direction
            residual -= length * product
            scaled = scale * residual
            previous, size = size, residual @ scaled
            direction = scaled + size / previous * direction
        crossed = (values + step) * signs < 0
        if not crossed.any():
            break
        step[crossed], scale[crossed] = -values[crossed], 0
        residual = -slope - hessian_times(step)
    return step
