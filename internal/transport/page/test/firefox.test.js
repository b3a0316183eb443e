process.env.TEST_BROWSER = "firefox";
await import("./all.js");
