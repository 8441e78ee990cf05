const PREFIXES = ["", "k", "M", "G", "T", "P", "E", "Z"];
const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });
const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const ZONE = new Intl.DateTimeFormat("en-GB", { timeZoneName: "short" });

/** @type {[number, string][]} */
const SPANS = [
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
];

/** Three digits and a decimal prefix: `1.25 GB`. */
export function scaled(/** @type {number} */ value, unit = "") {
  const size = Math.abs(Number(value.toPrecision(3)));
  const power = size < 1000 ? 0 : Math.min(Math.floor(Math.log10(size) / 3), PREFIXES.length - 1);
  const joint = unit.startsWith("/") || !unit ? "" : " ";
  return `${THREE_DIGITS.format(value / 1000 ** power)}${joint}${PREFIXES[power]}${unit}`;
}

/** Every digit, in groups. */
export function exact(/** @type {string | number} */ value) {
  return String(value).replace(/^-?\d+/, (whole) => BigInt(whole).toLocaleString("en"));
}

/** `1 row`, `2,000 rows`. */
export function counted(/** @type {number} */ count, /** @type {string} */ noun) {
  return `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(/** @type {number} */ seconds) {
  const [size, unit] = SPANS.find(([least]) => seconds >= least) ?? (seconds < 1 ? [0.001, "ms"] : [1, "s"]);
  return `${Number((seconds / size).toFixed(unit === "ms" ? 0 : 1))} ${unit}`;
}

/** The Unix seconds of a time as the service writes it. */
export function seconds(/** @type {string} */ time) {
  return Date.parse(time) / 1000;
}

/** A time in the browser's zone. */
export function moment(/** @type {number} */ second) {
  return `${DAY.format(second * 1000)} ${CLOCK.format(second * 1000)}`;
}

export function period(/** @type {number} */ from, /** @type {number} */ to) {
  const isOneDay = DAY.format(from * 1000) === DAY.format(to * 1000);
  const zone = ZONE.formatToParts(to * 1000).find(({ type }) => type === "timeZoneName")?.value;
  return `${moment(from)} – ${isOneDay ? CLOCK.format(to * 1000) : moment(to)} ${zone}`;
}
