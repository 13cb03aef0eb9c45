/* global loader */
// Reads a QR code from the camera or from a picture. The decoder is loaded on first use.
{
  /** Larger pictures are slower to search, and no easier to read. */
  const LONGEST_SIDE = 1600;
  const FRAME_MS = 150;

  /** @type {Promise<unknown> | undefined} */
  let loading;
  /** @returns {Promise<unknown>} */
  const loadDecoder = async () => {
    // The one-file build has the script already.
    if (typeof wasm_bindgen === "undefined") {
      // This gets a bad copy out of the HTTP cache, which the element could not.
      await loader.bytes("scanner.js");
      const { address: src, integrity } = loader.file("scanner.js");
      await new Promise((onload, onerror) => {
        const script = document.createElement("script");
        document.head.append(Object.assign(script, { src, integrity, onload, onerror }));
      });
    }
    const [module] = await loader.compile("scanner_bg.wasm");
    return wasm_bindgen({ module_or_path: module });
  };

  /** @type {(image: CanvasImageSource, width: number, height: number) => string | undefined} */
  const decode = (image, width, height) => {
    const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
    const [across, down] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    const canvas = new OffscreenCanvas(across, down).getContext("2d");
    canvas?.drawImage(image, 0, 0, across, down);
    const pixels = canvas?.getImageData(0, 0, across, down).data;
    return pixels && wasm_bindgen.decode(across, down, new Uint8Array(pixels.buffer));
  };

  addEventListener("houserules-scan", async () => {
    const template = /** @type {HTMLTemplateElement} */ (document.getElementById("scanner"));
    const dialog = /** @type {HTMLDialogElement} */ (
      template.content.firstElementChild?.cloneNode(true)
    );
    const video = /** @type {HTMLVideoElement} */ (dialog.querySelector("video"));
    const picker = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
    /** @type {(message: string) => void} */
    const say = (message) => dialog.querySelector("p")?.replaceChildren(message);
    /** @type {(text: string) => void} */
    const finish = (text) => {
      dialog.close();
      dispatchEvent(new CustomEvent("houserules-scanned", { detail: text }));
    };
    const [again, cancel] = dialog.querySelectorAll("button");
    cancel.addEventListener("click", () => dialog.close());
    again.addEventListener("click", () => {
      dialog.close();
      dispatchEvent(new Event("houserules-scan"));
    });
    /** @returns {Promise<boolean>} */
    const hasDecoder = async () => {
      try {
        await (loading ??= loadDecoder());
        return true;
      } catch {
        loading = undefined;
        again.hidden = false;
        say("The scanner did not load. Check the connection and try again, or paste the link.");
        return false;
      }
    };
    dialog.addEventListener("close", () => dialog.remove());
    picker.addEventListener("change", async () => {
      if (!(await hasDecoder())) return;
      try {
        const picture = await createImageBitmap(/** @type {File} */ (picker.files?.[0]));
        const text = decode(picture, picture.width, picture.height);
        if (text) finish(text);
        else say("No QR code was found in that picture.");
      } catch {
        say("That file is not a picture.");
      }
    });
    document.body.append(dialog);
    dialog.showModal();

    if (!(await hasDecoder()) || !dialog.open) return;
    /** @type {MediaStream | undefined} */
    let camera;
    try {
      const wanted = { facingMode: "environment", width: { ideal: 1280 } };
      video.srcObject = camera = await navigator.mediaDevices.getUserMedia({ video: wanted });
      video.hidden = false;
      await video.play();
      while (dialog.open) {
        const text = video.videoWidth > 0 && decode(video, video.videoWidth, video.videoHeight);
        if (text) finish(text);
        await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      }
    } catch {
      say("The camera is not available here. Take a picture of the code, and choose it below.");
    } finally {
      camera?.getTracks().forEach((track) => track.stop());
    }
  });
}
