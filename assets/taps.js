// Swallows the second tap of a double tap, so that it neither repeats an action nor lands on
// whatever has just appeared under the finger. Only a `.quick` button can be tapped in a row.
{
  const DOUBLE_TAP_MS = 350;
  const FINGER_PX = 32;

  /** @type {(event: Event) => Element | null} */
  const controlOf = ({ target }) =>
    target instanceof HTMLDialogElement
      ? target
      : /** @type {Element} */ (target).closest("button, a, summary, label.button");

  /** @type {{ control: Element, time: number, x: number, y: number } | undefined} */
  let last;
  let isStray = false;

  // Judged as the finger comes down, and by the device's clock, so a busy page makes no difference.
  addEventListener(
    "pointerdown",
    (event) => {
      isStray = false;
      if (!last || event.timeStamp - last.time > DOUBLE_TAP_MS) return;
      const moved = Math.hypot(event.clientX - last.x, event.clientY - last.y);
      const isRepeat = controlOf(event) === last.control;
      isStray = isRepeat ? !last.control.matches(".quick") : moved <= FINGER_PX;
    },
    true,
  );

  /** @type {(event: MouseEvent) => void} */
  const judge = (event) => {
    // The keyboard's clicks count no presses.
    if (event.detail === 0) return;
    if (isStray) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    const control = isStray ? last?.control : controlOf(event);
    last = control
      ? { control, time: event.timeStamp, x: event.clientX, y: event.clientY }
      : undefined;
    if (event.type === "click") isStray = false;
  };
  // A press gives the focus, opens a menu and closes a sheet from outside, all before its click.
  addEventListener("mousedown", judge, true);
  addEventListener("click", judge, true);
}
