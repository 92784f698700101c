// Someone who signs on through OpenID Connect signs by authenticating again, in a window of its own.
// That window hands back a code, which stands in for the password once.
const { url, ask, done } = document.currentScript.dataset;
const channel = new BroadcastChannel("signing");
const code = document.querySelector("[data-signing-code]");
if (code) {
  channel.postMessage(code.textContent);
  channel.onmessage = () => window.close();
}
for (const field of document.querySelectorAll("input[type=password][name=password]")) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: ask });
  field.hidden = true;
  field.required = false;
  field.after(button);
  button.onclick = () => {
    channel.onmessage = ({ data }) => {
      field.value = data;
      button.textContent = `✓ ${done}`;
      channel.onmessage = null;
      channel.postMessage("taken");
    };
    window.open(url, "_blank", "popup,width=560,height=720");
  };
}
