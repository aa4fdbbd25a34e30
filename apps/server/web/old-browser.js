// Tells a browser that is too old for the page. It is no module and keeps to ES5, so that any can run it.
(function () {
  // Of the page's needs, these came last to Chrome, Firefox and Safari.
  var isNewEnough =
    'CSS' in window &&
    CSS.supports('color', 'color-mix(in srgb, red, blue)') &&
    'toSorted' in Array.prototype &&
    'DecompressionStream' in window;
  if (isNewEnough) return;
  var notice = document.createElement('p');
  notice.id = 'old-browser';
  notice.setAttribute('role', 'alert');
  notice.textContent =
    'This browser is too old for this page, which may look wrong or not work at all. ' +
    'It needs Safari 16.4, Chrome 111, Firefox 115 or later. On an iPhone or iPad, update to iOS 16.4 or later.';
  document.body.insertBefore(notice, document.body.firstChild);
})();
