// @ts-check
// The two panels of the home page that change something: how one is alerted, and holidays.

import { checkbox } from "../dialogs.js";
import { button, el, field, fill, form } from "../dom.js";
import { act, ask } from "../lobby.js";
import { DAY, spanText } from "../people/times.js";
import { chime } from "./chime.js";
import { canNotify } from "./notifications.js";
import { prefer, preference } from "./preferences.js";

/** @import { Holiday } from "../people/types.js" */

export function alertSettings() {
  const problem = el("p", { class: "problem", role: "alert" });
  const isAllowed = () => canNotify() && Notification.permission === "granted";
  const sound = checkbox("sound", "Play a sound", "", preference("sound"));
  const notice = checkbox(
    "notifications",
    "Show a notification",
    canNotify()
      ? "while this page is open but out of sight"
      : "needs HTTPS, and a browser that can",
    preference("notifications") && isAllowed(),
  );
  notice.control.disabled = !canNotify();
  sound.addEventListener("change", () => {
    prefer("sound", sound.control.checked);
    if (sound.control.checked) chime();
  });
  notice.addEventListener("change", async () => {
    const isWanted = notice.control.checked;
    if (isWanted && !isAllowed()) await Notification.requestPermission();
    notice.control.checked = isWanted && isAllowed();
    prefer("notifications", notice.control.checked);
    const isBlocked = isWanted && !isAllowed();
    fill(
      problem,
      isBlocked && "Your browser blocks them. Allow them in its settings for this site.",
    );
  });
  return [sound, notice, problem];
}

/** @param {() => Promise<unknown>} refresh */
export function holidaySettings(refresh) {
  const standing = el("p");
  const problem = el("p", { class: "problem", role: "alert" });
  const days = el("input", { name: "days", type: "number", min: 1, value: 7, required: true });
  const pause = () =>
    ask(`holiday ${Number(days.value)}d`).then(
      () => {
        fill(problem);
        return refresh();
      },
      (refusal) => fill(problem, refusal.message),
    );
  const start = form(
    pause,
    { class: "row holiday" },
    field("Days", days),
    el("button", {}, "Pause my clocks"),
  );
  const end = button("End the holiday", async () => (await act("holiday off")) && refresh());
  start.hidden = end.hidden = true;
  return {
    node: el("div", { class: "stack" }, standing, start, end, problem),
    /** @param {Holiday} holiday */
    show({ left_ms: left, allowance_ms: allowance }) {
      start.hidden = left > 0 || allowance < DAY;
      end.hidden = left === 0;
      fill(
        standing,
        left > 0
          ? el("b", {}, `Your slow clocks are paused for ${spanText(left)}.`)
          : "A holiday pauses your clocks in all slow matches.",
        el("span", { class: "faint" }, ` You have ${spanText(allowance)} more to take.`),
      );
    },
  };
}
