// Reads the data packages installed beside this file.
import { readdirSync, readFileSync } from "node:fs";

const PACKAGES = new URL("node_modules/", import.meta.url);

/** @param {string} path @returns {string} */
export const readText = (path) => readFileSync(new URL(path, PACKAGES), "utf8");

/** @param {string} path @returns {any} */
export const readJson = (path) => JSON.parse(readText(path));

/** One file of a locale. @param {string} name @param {string} locale @param {string} file @returns {any} */
export const localeData = (name, locale, file) =>
  readJson(`cldr-${name}-full/main/${locale}/${file}.json`).main[locale];

/** @returns {string[]} */
export const allLocales = () => readdirSync(new URL("cldr-numbers-full/main", PACKAGES)).sort();

/** @template T @param {T[]} items @returns {T[]} */
export const unique = (items) => [...new Set(items)];
