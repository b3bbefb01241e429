// Runs Perfetto's trace processor, which is built for a web worker, under Node.
// Requests come on standard input, and replies go to standard output.

const fs = require("fs");
const path = require("path");
const vm = require("vm");

const engine = process.argv[2];

class LocalRequest {
  open(_method, url) {
    this.file = path.join(path.dirname(engine), path.basename(url));
  }
  send() {
    this.response = fs.readFileSync(this.file);
  }
}

Object.assign(globalThis, {
  self: globalThis,
  location: { href: "file:///engine_bundle.js" },
  WorkerGlobalScope: class {},
  XMLHttpRequest: LocalRequest,
});
console.log = console.error;
vm.runInThisContext(`(process => { ${fs.readFileSync(engine, "utf8")}\n})()`);

const port = { postMessage: (reply) => process.stdout.write(reply) };
self.onmessage({ data: port });
setTimeout(() => port.onmessage({ data: new Uint8Array(fs.readFileSync(0)) }));
