// A long comment shows its first lines, so that it does not crowd out the news.

const cutComments = new ResizeObserver((changes) => {
  const isCut = changes.map(({ target }) => target.scrollHeight > target.clientHeight + 1);
  changes.forEach(({ target }, index) => {
    if (!target.parentElement.matches(".whole")) target.nextElementSibling.hidden = !isCut[index];
  });
});

function cutLongComments(section) {
  for (const words of all(section, ".comment > [dir]")) {
    const comment = words.parentElement;
    const button = Object.assign(make("button", "", "More"), { hidden: true, ariaExpanded: "false" });
    button.onclick = () => {
      const whole = comment.classList.toggle("whole");
      button.textContent = whole ? "Less" : "More";
      button.ariaExpanded = whole;
    };
    comment.classList.add("cut");
    comment.append(button);
    cutComments.observe(words);
  }
}
