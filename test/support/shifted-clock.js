// Loaded with --import: moves a process's clock by CLOCK_SHIFT_MS.
/* global process */
const shiftMs = Number(process.env.CLOCK_SHIFT_MS);
const now = Date.now;
Date.now = () => now() + shiftMs;
