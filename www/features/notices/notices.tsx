import type { JSX } from 'preact';
import { shellText } from '../../ui/text/shell.ts';
import { dismiss, notices } from '../../state/notices.ts';
import { IconButton } from '../../ui/icon.tsx';

export function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice} class="notice" role={notice.tone === 'error' ? 'alert' : 'status'}>
          <p>{notice.text()}</p>
          {notice.action && (
            <button
              class="primary"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label()}
            </button>
          )}
          <IconButton class="quiet" icon="close" label={shellText.dismiss} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
