/** @import { Problem } from '../protocol.js' */

/** What a host has refused. The code is for scripts, and the message for people. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error @param {string[]} codes */
export const isRefusal = (error, ...codes) =>
  error instanceof Refusal && codes.includes(error.code);
