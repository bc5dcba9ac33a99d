import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';

/** Fewer files are done before anyone could read a progress bar. */
const fewestFiles = 300;

/** Shows how far a long run of checks has come. */
export class Progress {
  private run: { total: number; percent: number; reporter: Promise<WorkDoneProgressServerReporter> } | undefined;

  constructor(private readonly connection: Connection) {}

  update(filesLeft: number): void {
    if (!this.run && filesLeft >= fewestFiles) {
      this.run = { total: filesLeft, percent: 0, reporter: this.connection.window.createWorkDoneProgress() };
      this.tell((reporter) => {
        reporter.begin('Kryoscope', 0, `reading ${filesLeft} Java files`);
      });
    }
    if (!this.run) return;

    const percent = Math.floor(100 * (1 - filesLeft / this.run.total));
    if (filesLeft === 0) {
      this.tell((reporter) => {
        reporter.done();
      });
      this.run = undefined;
    } else if (percent > this.run.percent) {
      this.run.percent = percent;
      this.tell((reporter) => {
        reporter.report(percent, `checking Java files, ${filesLeft} to go`);
      });
    }
  }

  /** A client may refuse to show progress, which costs nothing else. */
  private tell(report: (reporter: WorkDoneProgressServerReporter) => void): void {
    this.run?.reporter.then(report, () => undefined);
  }
}
