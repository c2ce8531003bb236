version: 1
category: decision
capabilities: [ocr, memory]
draw:
  right other: [red, blue, green]
  place: [bench, sofa]
things:
  note on desk: Zoë's / goes on / the $place
  $right parcel on shelf: Zoë
  $other parcel on shelf: Omar
prologue: [read note, read shelf]
request: Which parcel do I leave out, and where?
reads: false
solution: [put $right parcel on $place]
goals: [$other parcel is unmoved]
deadline: 120
