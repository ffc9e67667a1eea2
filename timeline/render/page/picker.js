// Choosing among many timelines. Returns a function that marks the current one.

function startPicker(picker, pick) {
  const [details, find, steps] = ["details", "input", ".steps"].map((part) => picker.querySelector(part));
  const links = all(picker, "a");
  let current = 0;
  find.hidden = steps.hidden = false;

  const choose = (link) => {
    details.open = false;
    pick(link.dataset.subject);
    document.querySelector(".timeline:not([hidden]) h1").focus();
  };
  for (const link of links) {
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      choose(link);
    };
  }
  for (const button of steps.children) {
    button.onclick = () => pick(links.at((current + Number(button.dataset.step)) % links.length).dataset.subject);
  }
  const firstFound = () => links.find((link) => !link.parentElement.hidden);
  find.oninput = () => {
    const words = wordsOf(find.value);
    for (const link of links) {
      const name = fold(`${link.firstChild.textContent} @${link.dataset.subject}`);
      link.parentElement.hidden = !words.every((word) => name.includes(word));
    }
    picker.querySelector(".nobody").textContent = firstFound() ? "" : "No name matches.";
  };
  details.onkeydown = (event) => {
    if (event.key === "Enter" && event.target === find && firstFound()) choose(firstFound());
    if (event.key === "Escape") {
      details.open = false;
      details.firstElementChild.focus();
    }
  };
  details.ontoggle = () => details.open && !narrow.matches && find.focus();

  return (subject) => {
    current = links.findIndex((link) => link.dataset.subject === subject);
    links.forEach((link, index) => (link.ariaCurrent = index === current ? "page" : null));
  };
}
