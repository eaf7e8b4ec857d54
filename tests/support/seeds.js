// Random choices that a seed fixes.

/** The seeds of HOLDPOINT_SEEDS=FIRST-LAST, or else those of `usual`. */
export function seeds(usual) {
  const [first, last = first] = (process.env.HOLDPOINT_SEEDS ?? usual).split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export function seeded(seed) {
  let state = (seed * 2_654_435_761) % 2_147_483_647;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return { next, chance: (share) => next() < share, pick: (list) => list[Math.floor(next() * list.length)] };
}
