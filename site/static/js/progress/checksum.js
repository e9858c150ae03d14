// Tells whether a text has changed. It guards against accidents, and against nothing else.

/** FNV-1a. @param {string} text */
export function checksum(text) {
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  return (sum >>> 0).toString(16);
}
