import { grouped } from '../markdown';
import { forms, resultOf, shapes, type ReleaseResults } from './results';

const [labelWidth, panelWidth, longestBar, barHeight] = [76, 250, 190, 13];
const colours = ['#d9822b', '#3d8bdb'];

/** A viewer's page may be light or dark whatever its system says, so one grey has to read on both. */
const ink = '#7a828c';

const text = (x: number, y: number, content: string, style = '') => `<text x="${x}" y="${y}"${style}>${content}</text>`;
const bar = (x: number, y: number, width: number, colour: string) =>
  `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="${barHeight - 2}" rx="2" fill="${colour}"/>`;
const bold = ' font-weight="600" font-size="14"';

/** One panel for each shape, side by side and on one scale, with a bar for each form and release. */
function band(releases: readonly ReleaseResults[], measure: 'nanoseconds' | 'bytes', title: string, top: number) {
  const most = Math.max(...releases.flatMap(({ results }) => results.map((result) => result[measure])));
  const rowTop = (row: number) => top + 34 + row * (releases.length * barHeight + 8);
  const panels = Object.entries(shapes).flatMap(([shape, name], column) => {
    const left = labelWidth + column * panelWidth;
    const bars = forms.flatMap((form, row) =>
      releases.flatMap((release, index) => {
        const value = resultOf(release, shape, form)[measure];
        const [y, width] = [rowTop(row) + index * barHeight, (value / most) * longestBar];
        const label = text(Math.round(left + width + 5), y + 10, grouped(value), ' font-size="11"');
        return [bar(left, y, width, colours[index]), label];
      }),
    );
    return [text(left, top + 24, name), ...bars];
  });
  return [text(12, top, title, bold), ...forms.map((form, row) => text(12, rowTop(row) + 17, form)), ...panels];
}

export function chart(releases: readonly ReleaseResults[]): string {
  const [width, height] = [labelWidth + Object.keys(shapes).length * panelWidth, 476];
  const legend = releases.flatMap(({ release }, index) => {
    const left = width - (releases.length - index) * 115;
    return [bar(left, 14, 14, colours[index]), text(left + 20, 24, `Flink ${release}`)];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="${ink}">`,
    "<title>Time and bytes for one event, with each of Flink's serializers</title>",
    ...legend,
    ...band(releases, 'nanoseconds', 'Nanoseconds to write and read one event', 24),
    ...band(releases, 'bytes', 'Bytes for one event', 264),
    '</svg>\n',
  ].join('\n');
}
