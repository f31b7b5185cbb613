/** Puts a picked or uploaded cover into the text field at once, where it is kept like any other unsaved text. */
export function pickCoverInPlace(form, upload) {
  const { cover_image: address, cover_file: chooser } = form.elements;
  const choices = [...form.querySelectorAll('[name=cover_choice]')];

  function markChoice() {
    for (const choice of choices) choice.checked = choice.value === address.value;
  }

  function setCover(path) {
    address.value = path;
    address.dispatchEvent(new Event('input', { bubbles: true }));
  }

  for (const choice of choices) choice.addEventListener('change', () => setCover(choice.value));
  chooser.addEventListener('change', () => {
    const [file] = chooser.files;
    chooser.value = '';
    if (file) upload(file, (image) => image && setCover(image.path));
  });
  address.addEventListener('input', markChoice);
  form.querySelector('[data-cover-picker]').addEventListener('toggle', markChoice);
  // The text field alone is sent, since a merge may have changed it after the choice.
  form.addEventListener('formdata', ({ formData }) => formData.delete('cover_choice'));
}
