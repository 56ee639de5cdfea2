// @ts-check
// How this browser tells of a turn. That belongs to the device, so it outlasts a login.

import { KEY } from "../frame/kept.js";

const DEFAULTS = { sound: true, notifications: false };

/** @typedef {keyof typeof DEFAULTS} Preference */

/** @param {Preference} name */
export function preference(name) {
  const chosen = localStorage.getItem(`${KEY} ${name}`);
  return chosen === null ? DEFAULTS[name] : chosen === "true";
}

/** @type {(name: Preference, isOn: boolean) => void} */
export function prefer(name, isOn) {
  localStorage.setItem(`${KEY} ${name}`, String(isOn));
}
