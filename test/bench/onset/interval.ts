/** Student's t at 97.5%, for 1 to 20 degrees of freedom. The last serves for more, and errs a little wide. */
const T = [
  12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.2, 2.18, 2.16, 2.14, 2.13, 2.12, 2.11, 2.1,
  2.09, 2.09,
];
const Z = 1.96;

export const meanOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A mean with its 95% interval. */
export function meanInterval(values: number[]) {
  const mean = meanOf(values);
  const freedom = values.length - 1;
  const error = Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)) / freedom);
  const margin = error * T[Math.min(freedom, T.length) - 1];
  return { mean, low: mean - margin, high: mean + margin };
}

/** Wilson's, which keeps some width where all or none passed. */
export function shareInterval(passed: boolean[]) {
  const [mean, pull] = [meanOf(passed.map(Number)), Z ** 2 / passed.length];
  const margin = Math.sqrt(pull * mean * (1 - mean) + pull ** 2 / 4);
  return {
    mean,
    low: (mean + pull / 2 - margin) / (1 + pull),
    high: (mean + pull / 2 + margin) / (1 + pull),
  };
}

/** The interval of `a` less `b`, from their own. */
export function difference(a, b) {
  const mean = a.mean - b.mean;
  return {
    mean,
    low: mean - Math.hypot(a.mean - a.low, b.high - b.mean),
    high: mean + Math.hypot(a.high - a.mean, b.mean - b.low),
  };
}
