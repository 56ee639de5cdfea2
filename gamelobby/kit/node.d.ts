// load-board.js is the only script for Node.js, and is not worth that platform's whole types.

declare module "node:fs";
declare module "node:vm";
