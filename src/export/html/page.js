// Shows one frame at a time. This runs before the frames are read, so that the browser never lays all of them out.
"use strict";
const modes = document.documentElement.classList;
modes.add("scripted", "stepping");

addEventListener("DOMContentLoaded", () => {
  const LEAST_SWIPE = 50;
  const frames = [...document.querySelectorAll(".frame")];
  const control = (id) => document.getElementById(id);
  const contents = control("contents");
  const listed = new Set([...contents.options].map((option) => option.value));
  let current = 0;

  function show(index) {
    frames[current].classList.remove("current");
    current = index;
    const frame = frames[current];
    frame.classList.add("current");
    control("place").textContent = `${current + 1}/${frames.length}`;
    control("back").setAttribute("aria-disabled", current === 0);
    control("next").setAttribute("aria-disabled", current === frames.length - 1);
    contents.value = frames.slice(0, current + 1).reverse().find(({ id }) => listed.has(id)).id;
    if (modes.contains("stepping")) scrollTo(0, 0);
    else frame.scrollIntoView();
    for (const line of frame.querySelectorAll(".scroll .now")) {
      const box = line.closest(".scroll");
      box.scrollTop += line.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom;
    }
  }

  // A screen reader is told only what the last frame did not say.
  function announce(previous) {
    const passages = (frame) =>
      [...frame.querySelectorAll("h2, .caption, .sentence p, .remark, .prose :is(h3, h4, p, li, tr, pre), .inked svg")]
        .map((node) => node.getAttribute("aria-label") ?? node.textContent);
    const said = passages(previous);
    const news = passages(frames[current]).filter((text) => !said.includes(text));
    control("spoken").textContent = [`Frame ${current + 1}.`, ...news].join(" ");
  }

  function go(index) {
    if (index === current || !frames[index]) return;
    const previous = frames[current];
    show(index);
    announce(previous);
    try {
      history.replaceState(null, "", `#${frames[current].id}`);
    } catch {
      // A course page may show this one in a sandbox that has no history. Stepping works without it.
    }
  }

  const indexOf = (id) => frames.findIndex((frame) => frame.id === id);
  const followAddress = () => show(Math.max(0, indexOf(location.hash.slice(1))));

  // A clicker has no other keys, so its keys first scroll through a frame that is taller than the window.
  function scrollOrGo(direction) {
    const room = direction > 0 ? document.documentElement.scrollHeight - innerHeight - scrollY : scrollY;
    if (room > 16) scrollBy(0, direction * innerHeight * 0.7);
    else go(current + direction);
  }

  function actionOf({ key, shiftKey, target }) {
    if (key === "ArrowRight") return () => go(current + 1);
    if (key === "ArrowLeft") return () => go(current - 1);
    if (!modes.contains("stepping")) return null;
    if (key === "PageDown" || key === "ArrowDown") return () => scrollOrGo(1);
    if (key === "PageUp" || key === "ArrowUp") return () => scrollOrGo(-1);
    if (key === " " && !target.closest("button")) return () => scrollOrGo(shiftKey ? -1 : 1);
    if (key === "Home") return () => go(0);
    if (key === "End") return () => go(frames.length - 1);
    if (key === "b" || key === ".") return () => modes.add("blank");
    return null;
  }

  const scrollsSideways = (box) => box !== null && box.scrollWidth > box.clientWidth + 1;
  const scrolls = (box) => scrollsSideways(box) || box.scrollHeight > box.clientHeight + 1;

  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key, target } = event;
    const takesArrows = target === contents || (target.matches(".scroll, .picture") && scrolls(target));
    if (takesArrows && !key.startsWith("Page")) return;
    const action = modes.contains("blank") ? () => modes.remove("blank") : actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener("pointerdown", () => modes.remove("blank"));

  // A finger that pans an enlarged page, a wide table or an enlarged picture is not swiping.
  let swipeStart = null;
  addEventListener("touchstart", ({ touches, target }) => {
    const pans = visualViewport.scale > 1.05 || scrollsSideways(target.closest(".scroll, .picture"));
    swipeStart = touches.length === 1 && !pans ? { x: touches[0].clientX, y: touches[0].clientY } : null;
  });
  addEventListener("touchend", ({ changedTouches: [touch] }) => {
    if (!swipeStart || !modes.contains("stepping")) return;
    const across = touch.clientX - swipeStart.x;
    const down = touch.clientY - swipeStart.y;
    if (Math.abs(across) > Math.max(LEAST_SWIPE, 2 * Math.abs(down))) go(current - Math.sign(across));
  });

  control("back").addEventListener("click", () => go(current - 1));
  control("next").addEventListener("click", () => go(current + 1));
  contents.addEventListener("change", () => go(indexOf(contents.value)));
  control("zoom").addEventListener("click", () => {
    const isZoomed = modes.toggle("zoomed");
    control("zoom").setAttribute("aria-pressed", isZoomed);
    for (const picture of document.querySelectorAll(".picture")) {
      if (isZoomed) picture.tabIndex = 0;
      else picture.removeAttribute("tabindex");
    }
  });
  control("all").addEventListener("click", () => {
    const inView = frames.findIndex((frame) => frame.getBoundingClientRect().bottom > innerHeight / 3);
    control("all").setAttribute("aria-pressed", !modes.toggle("stepping"));
    go(inView);
    show(current);
  });
  addEventListener("hashchange", followAddress);
  followAddress();
});
