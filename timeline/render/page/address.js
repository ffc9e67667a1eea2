// The view lives in the address: #subject=ada&q=telescope&top=10&from=2015-01-01&category=career

const WHOLE_VIEW = { q: "", top: 0, from: "", to: "", category: [], thread: "" };

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const text = (name) => fields.get(name) ?? "";
  const day = (name) => (/^\d{4}-\d\d-\d\d$/.test(text(name)) && !isNaN(Date.parse(text(name))) ? text(name) : "");
  return {
    subject: text("subject"),
    q: text("q"),
    top: Math.max(parseInt(text("top")) || 0, 0),
    from: day("from"),
    to: day("to"),
    category: fields.getAll("category"),
    thread: text("thread"),
  };
}

// A step is a change that the Back button should undo; each key press in a field is not.
function writeAddress(view, isStep) {
  const pairs = Object.entries(view).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const fields = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  try {
    history[isStep ? "pushState" : "replaceState"](null, "", location.href.split("#")[0] + (fields && `#${fields}`));
  } catch {
    // A notebook's frame has no address of its own.
  }
}
