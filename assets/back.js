// Makes Back close an open dialog, by laying a spare history entry over the screen's own.
// The spare's state is a number, and that of the entry under it the same number negated.
{
  /** @type {() => HTMLDialogElement | undefined} */
  const topDialog = () => [...document.querySelectorAll("dialog")].filter((it) => it.open).at(-1);

  /** @type {(address: string) => string} Only the spare's address names a sheet. */
  const withoutSheet = (address) => address.replace(/[?&]sheet=.*/, "");

  let current = Number(history.state);
  let isUncovered = false;

  new MutationObserver(() => {
    if (!topDialog() || history.state > 0) return;
    current = Date.now();
    const address = location.href;
    history.replaceState(-current, "", withoutSheet(address));
    history.pushState(current, "", address);
  }).observe(document, { subtree: true, attributeFilter: ["open"] });

  // The spare stays once its dialog has closed, since removing it would race with a link's visit.
  addEventListener("popstate", () => {
    isUncovered = current > 0 && history.state === -current;
    current = Number(history.state);
    if (!isUncovered) return;
    const dialog = topDialog();
    if (!dialog) history.back();
    else if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
  });

  // Only the spare has kept up with what was typed into the screen.
  addEventListener("hashchange", (event) => {
    if (!isUncovered) return;
    isUncovered = false;
    history.replaceState(history.state, "", withoutSheet(event.oldURL));
    event.stopImmediatePropagation();
  });
}
