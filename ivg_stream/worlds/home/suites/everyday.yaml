name: everyday
personas: [baseline]
newest_frames: 8
past_frames: 24
cases:
  - {id: recipe_card-alder, world: home, task: recipe_card, layout: alder,
     category: guidance, capabilities: [ocr, memory, communication]}
  - {id: recipe_card-birch, world: home, task: recipe_card, layout: birch,
     category: guidance, capabilities: [ocr, memory, communication]}
  - {id: recipe_card-cedar, world: home, task: recipe_card, layout: cedar,
     category: guidance, capabilities: [ocr, memory, communication]}
  - {id: recipe_card-elm, world: home, task: recipe_card, layout: elm,
     category: guidance, capabilities: [ocr, memory, communication]}
  - {id: stool_kit-birch, world: home, task: stool_kit, layout: birch,
     category: guidance, capabilities: [ocr, objects, communication]}
  - {id: stool_kit-cedar, world: home, task: stool_kit, layout: cedar,
     category: guidance, capabilities: [ocr, objects, communication]}
  - {id: stool_kit-elm, world: home, task: stool_kit, layout: elm,
     category: guidance, capabilities: [ocr, objects, communication]}
  - {id: stool_kit-maple, world: home, task: stool_kit, layout: maple,
     category: guidance, capabilities: [ocr, objects, communication]}
  - {id: toy_train-alder, world: home, task: toy_train, layout: alder,
     category: guidance, capabilities: [ocr, objects, communication]}
  - {id: toy_train-cedar, world: home, task: toy_train, layout: cedar,
     category: guidance, capabilities: [ocr, objects, communication]}
  - {id: toy_train-elm, world: home, task: toy_train, layout: elm,
     category: guidance, capabilities: [ocr, objects, communication]}
  - {id: toy_train-maple, world: home, task: toy_train, layout: maple,
     category: guidance, capabilities: [ocr, objects, communication]}
  - {id: moving_day-alder, world: home, task: moving_day, layout: alder,
     category: guidance, capabilities: [ocr, spatial, communication]}
  - {id: moving_day-birch, world: home, task: moving_day, layout: birch,
     category: guidance, capabilities: [ocr, spatial, communication]}
  - {id: moving_day-elm, world: home, task: moving_day, layout: elm,
     category: guidance, capabilities: [ocr, spatial, communication]}
  - {id: moving_day-maple, world: home, task: moving_day, layout: maple,
     category: guidance, capabilities: [ocr, spatial, communication]}
  - {id: start_up_order-alder, world: home, task: start_up_order, layout: alder,
     category: guidance, capabilities: [ocr, memory, objects]}
  - {id: start_up_order-birch, world: home, task: start_up_order, layout: birch,
     category: guidance, capabilities: [ocr, memory, objects]}
  - {id: start_up_order-cedar, world: home, task: start_up_order, layout: cedar,
     category: guidance, capabilities: [ocr, memory, objects]}
  - {id: start_up_order-maple, world: home, task: start_up_order, layout: maple,
     category: guidance, capabilities: [ocr, memory, objects]}
  - {id: two_cookers-alder, world: home, task: two_cookers, layout: alder,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: two_cookers-birch, world: home, task: two_cookers, layout: birch,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: two_cookers-cedar, world: home, task: two_cookers, layout: cedar,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: two_cookers-elm, world: home, task: two_cookers, layout: elm,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: weak_fuse-birch, world: home, task: weak_fuse, layout: birch,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: weak_fuse-cedar, world: home, task: weak_fuse, layout: cedar,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: weak_fuse-elm, world: home, task: weak_fuse, layout: elm,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: weak_fuse-maple, world: home, task: weak_fuse, layout: maple,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: allergies-cedar, world: home, task: allergies, layout: cedar,
     category: planning, capabilities: [planning, ocr, memory]}
  - {id: allergies-elm, world: home, task: allergies, layout: elm,
     category: planning, capabilities: [planning, ocr, memory]}
  - {id: allergies-maple, world: home, task: allergies, layout: maple,
     category: planning, capabilities: [planning, ocr, memory]}
  - {id: picnic_replan-alder, world: home, task: picnic_replan, layout: alder,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: picnic_replan-elm, world: home, task: picnic_replan, layout: elm,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: picnic_replan-maple, world: home, task: picnic_replan, layout: maple,
     category: planning, capabilities: [planning, ocr, proactivity]}
  - {id: one_charger-alder, world: home, task: one_charger, layout: alder,
     category: planning, capabilities: [planning, ocr]}
  - {id: one_charger-birch, world: home, task: one_charger, layout: birch,
     category: planning, capabilities: [planning, ocr]}
  - {id: one_charger-maple, world: home, task: one_charger, layout: maple,
     category: planning, capabilities: [planning, ocr]}
  - {id: weight_limit-alder, world: home, task: weight_limit, layout: alder,
     category: planning, capabilities: [planning, ocr]}
  - {id: weight_limit-birch, world: home, task: weight_limit, layout: birch,
     category: planning, capabilities: [planning, ocr]}
  - {id: weight_limit-cedar, world: home, task: weight_limit, layout: cedar,
     category: planning, capabilities: [planning, ocr]}
  - {id: fetch_medicine-alder, world: home, task: fetch_medicine, layout: alder,
     category: accessibility, capabilities: [spatial, ocr, communication]}
  - {id: fetch_medicine-birch, world: home, task: fetch_medicine, layout: birch,
     category: accessibility, capabilities: [spatial, ocr, communication]}
  - {id: fetch_medicine-cedar, world: home, task: fetch_medicine, layout: cedar,
     category: accessibility, capabilities: [spatial, ocr, communication]}
  - {id: fetch_medicine-elm, world: home, task: fetch_medicine, layout: elm,
     category: accessibility, capabilities: [spatial, ocr, communication]}
  - {id: free_seat-birch, world: home, task: free_seat, layout: birch,
     category: accessibility, capabilities: [spatial, objects, communication]}
  - {id: free_seat-cedar, world: home, task: free_seat, layout: cedar,
     category: accessibility, capabilities: [spatial, objects, communication]}
  - {id: free_seat-elm, world: home, task: free_seat, layout: elm,
     category: accessibility, capabilities: [spatial, objects, communication]}
  - {id: free_seat-maple, world: home, task: free_seat, layout: maple,
     category: accessibility, capabilities: [spatial, objects, communication]}
  - {id: left_running-cedar, world: home, task: left_running, layout: cedar,
     category: accessibility, capabilities: [spatial, detection, communication]}
  - {id: left_running-elm, world: home, task: left_running, layout: elm,
     category: accessibility, capabilities: [spatial, detection, communication]}
  - {id: left_running-maple, world: home, task: left_running, layout: maple,
     category: accessibility, capabilities: [spatial, detection, communication]}
  - {id: laundry_by_colour-alder, world: home, task: laundry_by_colour, layout: alder,
     category: accessibility, capabilities: [spatial, objects, communication]}
  - {id: laundry_by_colour-elm, world: home, task: laundry_by_colour, layout: elm,
     category: accessibility, capabilities: [spatial, objects, communication]}
  - {id: laundry_by_colour-maple, world: home, task: laundry_by_colour, layout: maple,
     category: accessibility, capabilities: [spatial, objects, communication]}
  - {id: pour_a_drink-alder, world: home, task: pour_a_drink, layout: alder,
     category: accessibility, capabilities: [spatial, ocr, communication]}
  - {id: pour_a_drink-birch, world: home, task: pour_a_drink, layout: birch,
     category: accessibility, capabilities: [spatial, ocr, communication]}
  - {id: pour_a_drink-maple, world: home, task: pour_a_drink, layout: maple,
     category: accessibility, capabilities: [spatial, ocr, communication]}
  - {id: ringing_phone-alder, world: home, task: ringing_phone, layout: alder,
     category: accessibility, capabilities: [spatial, memory, communication]}
  - {id: ringing_phone-birch, world: home, task: ringing_phone, layout: birch,
     category: accessibility, capabilities: [spatial, memory, communication]}
  - {id: ringing_phone-cedar, world: home, task: ringing_phone, layout: cedar,
     category: accessibility, capabilities: [spatial, memory, communication]}
  - {id: use_by_dates-alder, world: home, task: use_by_dates, layout: alder,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: use_by_dates-birch, world: home, task: use_by_dates, layout: birch,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: use_by_dates-cedar, world: home, task: use_by_dates, layout: cedar,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: use_by_dates-elm, world: home, task: use_by_dates, layout: elm,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: birthday_present-birch, world: home, task: birthday_present, layout: birch,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: birthday_present-cedar, world: home, task: birthday_present, layout: cedar,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: birthday_present-elm, world: home, task: birthday_present, layout: elm,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: birthday_present-maple, world: home, task: birthday_present, layout: maple,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: dress_for_the_day-alder, world: home, task: dress_for_the_day, layout: alder,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: dress_for_the_day-cedar, world: home, task: dress_for_the_day, layout: cedar,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: dress_for_the_day-elm, world: home, task: dress_for_the_day, layout: elm,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: dress_for_the_day-maple, world: home, task: dress_for_the_day, layout: maple,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: home_remedy-alder, world: home, task: home_remedy, layout: alder,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: home_remedy-birch, world: home, task: home_remedy, layout: birch,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: home_remedy-elm, world: home, task: home_remedy, layout: elm,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: home_remedy-maple, world: home, task: home_remedy, layout: maple,
     category: decision, capabilities: [ocr, memory, knowledge]}
  - {id: right_tools-alder, world: home, task: right_tools, layout: alder,
     category: decision, capabilities: [ocr, objects, knowledge]}
  - {id: right_tools-birch, world: home, task: right_tools, layout: birch,
     category: decision, capabilities: [ocr, objects, knowledge]}
  - {id: right_tools-cedar, world: home, task: right_tools, layout: cedar,
     category: decision, capabilities: [ocr, objects, knowledge]}
  - {id: right_tools-maple, world: home, task: right_tools, layout: maple,
     category: decision, capabilities: [ocr, objects, knowledge]}
  - {id: left_on-alder, world: home, task: left_on, layout: alder,
     category: prevention, capabilities: [detection, memory, proactivity]}
  - {id: left_on-birch, world: home, task: left_on, layout: birch,
     category: prevention, capabilities: [detection, memory, proactivity]}
  - {id: left_on-cedar, world: home, task: left_on, layout: cedar,
     category: prevention, capabilities: [detection, memory, proactivity]}
  - {id: left_on-elm, world: home, task: left_on, layout: elm,
     category: prevention, capabilities: [detection, memory, proactivity]}
  - {id: left_open-birch, world: home, task: left_open, layout: birch,
     category: prevention, capabilities: [detection, memory, proactivity]}
  - {id: left_open-cedar, world: home, task: left_open, layout: cedar,
     category: prevention, capabilities: [detection, memory, proactivity]}
  - {id: left_open-elm, world: home, task: left_open, layout: elm,
     category: prevention, capabilities: [detection, memory, proactivity]}
  - {id: left_open-maple, world: home, task: left_open, layout: maple,
     category: prevention, capabilities: [detection, memory, proactivity]}
  - {id: left_behind-alder, world: home, task: left_behind, layout: alder,
     category: prevention, capabilities: [detection, objects, proactivity]}
  - {id: left_behind-cedar, world: home, task: left_behind, layout: cedar,
     category: prevention, capabilities: [detection, objects, proactivity]}
  - {id: left_behind-elm, world: home, task: left_behind, layout: elm,
     category: prevention, capabilities: [detection, objects, proactivity]}
  - {id: left_behind-maple, world: home, task: left_behind, layout: maple,
     category: prevention, capabilities: [detection, objects, proactivity]}
  - {id: wrong_parcel-alder, world: home, task: wrong_parcel, layout: alder,
     category: prevention, capabilities: [detection, ocr, proactivity]}
  - {id: wrong_parcel-birch, world: home, task: wrong_parcel, layout: birch,
     category: prevention, capabilities: [detection, ocr, proactivity]}
  - {id: wrong_parcel-elm, world: home, task: wrong_parcel, layout: elm,
     category: prevention, capabilities: [detection, ocr, proactivity]}
  - {id: wrong_parcel-maple, world: home, task: wrong_parcel, layout: maple,
     category: prevention, capabilities: [detection, ocr, proactivity]}
  - {id: dry_plant-alder, world: home, task: dry_plant, layout: alder,
     category: prevention, capabilities: [detection, objects, proactivity]}
  - {id: dry_plant-birch, world: home, task: dry_plant, layout: birch,
     category: prevention, capabilities: [detection, objects, proactivity]}
  - {id: dry_plant-cedar, world: home, task: dry_plant, layout: cedar,
     category: prevention, capabilities: [detection, objects, proactivity]}
  - {id: dry_plant-maple, world: home, task: dry_plant, layout: maple,
     category: prevention, capabilities: [detection, objects, proactivity]}
  - {id: put_away_keys-alder, world: home, task: put_away_keys, layout: alder,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: put_away_keys-birch, world: home, task: put_away_keys, layout: birch,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: put_away_keys-cedar, world: home, task: put_away_keys, layout: cedar,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: put_away_keys-elm, world: home, task: put_away_keys, layout: elm,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: tidied_away-birch, world: home, task: tidied_away, layout: birch,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: tidied_away-cedar, world: home, task: tidied_away, layout: cedar,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: tidied_away-elm, world: home, task: tidied_away, layout: elm,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: tidied_away-maple, world: home, task: tidied_away, layout: maple,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: box_in_a_closet-cedar, world: home, task: box_in_a_closet, layout: cedar,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: box_in_a_closet-elm, world: home, task: box_in_a_closet, layout: elm,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: box_in_a_closet-maple, world: home, task: box_in_a_closet, layout: maple,
     category: finding, capabilities: [memory, objects, spatial]}
  - {id: moved_twice-alder, world: home, task: moved_twice, layout: alder,
     category: finding, capabilities: [memory, objects, detection]}
  - {id: moved_twice-elm, world: home, task: moved_twice, layout: elm,
     category: finding, capabilities: [memory, objects, detection]}
  - {id: moved_twice-maple, world: home, task: moved_twice, layout: maple,
     category: finding, capabilities: [memory, objects, detection]}
  - {id: labelled_boxes-alder, world: home, task: labelled_boxes, layout: alder,
     category: finding, capabilities: [ocr, knowledge, objects]}
  - {id: labelled_boxes-birch, world: home, task: labelled_boxes, layout: birch,
     category: finding, capabilities: [ocr, knowledge, objects]}
  - {id: labelled_boxes-maple, world: home, task: labelled_boxes, layout: maple,
     category: finding, capabilities: [ocr, knowledge, objects]}
  - {id: seen_in_passing-alder, world: home, task: seen_in_passing, layout: alder,
     category: finding, capabilities: [memory, objects, detection]}
  - {id: seen_in_passing-birch, world: home, task: seen_in_passing, layout: birch,
     category: finding, capabilities: [memory, objects, detection]}
  - {id: seen_in_passing-cedar, world: home, task: seen_in_passing, layout: cedar,
     category: finding, capabilities: [memory, objects, detection]}
