declare const ace: typeof import("ace-builds");
