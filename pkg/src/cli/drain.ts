// Stops a server without dropping a request.
import type { Server, ServerResponse } from "node:http";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** On the first signal the server finishes the requests in hand, takes no more and closes. A second one kills. */
export function drainOnSignal(server: Server): void {
  const inHand = new Set<ServerResponse>();
  let isDraining = false;

  function closeWhenDone(): void {
    if (!isDraining) return;
    for (const response of inHand) if (!response.headersSent) response.setHeader("connection", "close");
    if (inHand.size === 0) server.closeAllConnections();
  }

  function drain(): void {
    for (const signal of SIGNALS) process.off(signal, drain);
    isDraining = true;
    server.close();
    closeWhenDone();
  }

  server.prependListener("request", (_, response) => {
    inHand.add(response);
    closeWhenDone();
    response.on("close", () => {
      inHand.delete(response);
      closeWhenDone();
    });
  });
  for (const signal of SIGNALS) process.on(signal, drain);
}
