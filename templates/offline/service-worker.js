// A browser installs the worker afresh when this text changes, which it does with each release.
const RELEASE = {{ release()|tojson }};

importScripts({{ static("js/offline/keeping.js")|tojson }});
importScripts({{ static("js/offline/worker.js")|tojson }});
importScripts({{ static("js/push-worker.js")|tojson }});
