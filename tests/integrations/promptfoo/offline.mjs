// With telemetry turned off, promptfoo still reports that it is off. The test needs no network, so it gets none.
globalThis.fetch = () => Promise.reject(new Error("the test is offline"));
