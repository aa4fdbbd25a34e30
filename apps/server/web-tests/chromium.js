// Finds the browser to test with. Run as a program, it fails if there is none.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const folders = (process.env.PATH ?? '').split(delimiter);
// A whole browser builds its windows for every visitor, at three times the headless shell's cost.
const names = ['chromium-headless-shell', 'google-chrome', 'chromium', 'chromium-browser'];
const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));

export const executablePath = [...onPath, chromium.executablePath()].find(existsSync);

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exitCode = executablePath ? 0 : 1;
