// A long comment shows its first lines, so that it does not crowd out the news.

function addMoreButton(comment) {
  const button = Object.assign(make("button", "", "More"), { ariaExpanded: "false" });
  button.onclick = () => {
    const whole = comment.classList.toggle("whole");
    button.textContent = whole ? "Less" : "More";
    button.ariaExpanded = whole;
  };
  comment.append(button);
}

const cutComments = new ResizeObserver((changes) => {
  // Measuring a comment that is not on screen would lay it out.
  const drawn = changes.filter(({ contentRect }) => contentRect.height).map(({ target }) => target);
  const isCut = drawn.map((words) => words.scrollHeight > words.clientHeight + 1);
  drawn.forEach(({ parentElement: comment, nextElementSibling: button }, index) => {
    if (button) button.hidden = !isCut[index] && !comment.matches(".whole");
    else if (isCut[index]) addMoreButton(comment);
  });
});

function cutLongComments(section) {
  section.classList.add("cut");
  for (const words of all(section, ".comment > [dir]")) cutComments.observe(words);
}
