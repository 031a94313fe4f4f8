// Timing, and the lines of the table.

import { setTimeout as sleep } from "node:timers/promises";

/** Lets what one contender left running, such as a repaint, end before the next is timed. */
const BREATH = 40;

/** By nearest rank, so the 95th percentile of fewer than 20 is the slowest. */
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

export const figure = (number) =>
  number.toLocaleString("en", number < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });

export async function timed(act) {
  const start = performance.now();
  const value = await act();
  return [performance.now() - start, value];
}

/**
 * Times `act` for each contender in turn, with another going first in each round. `before` and `check` are not
 * timed, and nor are the rounds that warm up. Gives each contender's medians, in their order.
 */
export async function race(contenders, { rounds, warmUp = 1, breath = BREATH, before, act, check }) {
  const samples = new Map(contenders.map((one) => [one, []]));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const turn of contenders.keys()) {
      const one = contenders[(turn + round) % contenders.length];
      const mark = `n${round}x${turn}z`;
      try {
        await before?.(one, mark);
        if (breath > 0) await sleep(breath);
        const earlier = { ...one.spent };
        const [time, text] = await timed(() => act(one, mark));
        const spent = (kind) => one.spent?.[kind] - earlier[kind];
        const sample = { time, text, calls: spent("calls"), bytes: spent("bytes") };
        await check(one, text, mark);
        if (round >= warmUp) samples.get(one).push(sample);
      } catch (cause) {
        throw new Error(`${one.name}: ${cause.message.slice(0, 2000)}`, { cause });
      }
    }
  }
  return [...samples].map(([{ name, bare }, taken]) => {
    const all = (kind) => taken.map((sample) => sample[kind]);
    const [time, calls, bytes] = ["time", "calls", "bytes"].map((kind) => percentile(all(kind), 0.5));
    const slow = percentile(all("time"), 0.95);
    const cost = calls ? `, ${calls} calls, ${figure(bytes)} B` : "";
    console.error(`  ${name}: ${figure(time)} ms (${figure(slow)})${cost}`);
    return { name, bare, time, slow, calls, bytes, texts: all("text") };
  });
}

const UNITS = { time: "ms", bytes: "B", calls: "calls", density: "B" };

export function shown(result, kind = "time") {
  return `${figure(result[kind])} ${UNITS[kind]}${kind === "time" ? ` (${figure(result.slow)})` : ""}`;
}

/** A line with no peer. */
export const limitLine = (work, ours, target, met) => [work, ours, "", "", target, met ? "yes" : "**no**"];

/**
 * A line against the peer that is best at `kind`. The target is to be `times` better than that, or, if `within`
 * is given, to take no more than that share longer than the bare browser.
 */
export function versusLine(work, [ours, ...others], { kind = "time", times, within }) {
  const best = others.filter(({ bare }) => !bare).sort((a, b) => a[kind] - b[kind])[0];
  if (!best) return [work, shown(ours, kind), "", "", "", ""];
  const ratio = best[kind] / ours[kind];
  const floor = within && others.find(({ bare }) => bare);
  const excess = floor && ours.time / floor.time - 1;
  const targets = [times && `${times}×`, within && `bare +${within * 100}%`].filter(Boolean);
  return [
    work,
    shown(ours, kind),
    `${shown(best, kind)}, ${best.name}${floor ? `; bare ${shown(floor)}` : ""}`,
    `${figure(ratio)}×${floor ? `; bare ${excess < 0 ? "" : "+"}${Math.round(excess * 100)}%` : ""}`,
    targets.join(" or "),
    ratio >= times || excess <= within ? "yes" : "**no**",
  ];
}

export function table(heads, lines) {
  return [heads, heads.map(() => "---"), ...lines].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
