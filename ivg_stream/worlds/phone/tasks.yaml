# `set` names a setting as PAGE/LABEL. `slip` is a likely wrong value, and `twin` a setting that it is easily
# taken for.
restrict-app:
  aim: restrict what an app can reach
  steps:
    - {set: Chirp permissions/Location access, to: Denied, slip: Ask every time, twin: Chatter permissions/Location access}
    - {set: Chirp permissions/Microphone, to: "off", twin: Chirp permissions/Camera}
    - {set: Chirp/Battery use, to: Restricted, slip: Unrestricted}
join-network:
  aim: join a network and spare their mobile data
  steps:
    - {set: Wi-Fi/Maple Guest, to: tulip482, slip: tulip842, twin: Wi-Fi/Maple Cafe}
    - {set: Data usage/Data warning, to: 2 GB, slip: 5 GB, twin: Data usage/Data limit}
    - {set: Data usage/Data saver, to: "on"}
quiet-hours:
  aim: schedule quiet hours
  steps:
    - {set: Quiet hours/Start time, to: 10 PM, slip: 11 PM}
    - {set: Quiet hours/End time, to: 7 AM, slip: 6 AM}
    - {set: Quiet hours/Use schedule, to: "on", twin: Quiet hours/Repeat callers}
    - {set: Sound & vibration/Alarm volume, to: 90%, slip: 75%, twin: Sound & vibration/Ring volume}
share-hotspot:
  aim: set up a hotspot
  steps:
    - {set: Hotspot/Hotspot name, to: Lantern, slip: Lanturn}
    - {set: Hotspot/Hotspot password, to: river731, slip: river713}
    - {set: Data usage/Data limit, to: 5 GB, slip: 1 GB, twin: Data usage/Data warning}
easier-reading:
  aim: make the phone easier to read
  steps:
    - {set: Text & size/Font size, to: Large, slip: Largest, twin: Text & size/Icon size}
    - {set: Display/Screen timeout, to: 2 minutes, slip: 10 minutes}
    - {set: Captions/Live captions, to: "on", twin: Captions/Sound labels}
save-battery:
  aim: make the battery last
  steps:
    - {set: Battery saver/Saver threshold, to: 30%, slip: 50%}
    - {set: Trail Map/Battery use, to: Restricted, slip: Unrestricted, twin: Trail Log/Battery use}
    - {set: Display/Brightness, to: 40%, slip: 20%}
wind-down:
  aim: set the phone up for the evening
  steps:
    - {set: Night light/Tint schedule, to: Sunset, slip: Bedtime}
    - {set: Night light/Intensity, to: 70%, slip: 90%}
    - {set: Sound & vibration/Ring volume, to: 20%, slip: 40%, twin: Sound & vibration/Media volume}
calm-alerts:
  aim: calm down a noisy app
  steps:
    - {set: Photo Lab alerts/Alert style, to: Silent, slip: Gentle, twin: Photo Box alerts/Alert style}
    - {set: Photo Lab alerts/Promotions, to: "off", twin: Photo Lab alerts/Badges}
    - {set: Notifications/Previews, to: Sender only, slip: Hidden}
travel:
  aim: get ready for a trip
  steps:
    - {set: Date & time/Time zone, to: Tokyo, slip: Toronto}
    - {set: Mobile network/Roaming, to: "on", twin: Mobile network/Mobile data}
    - {set: Data usage/Data limit, to: 1 GB, slip: 2 GB, twin: Data usage/Data warning}
limit-tracking:
  aim: limit tracking
  steps:
    - {set: Privacy/Activity history, to: 3 months, slip: 36 months}
    - {set: Ads/Personalized ads, to: "off", twin: Ads/Ad topics}
    - {set: Trail Log permissions/Location access, to: While in use, slip: Ask every time, twin: Trail Map permissions/Location access}
back-up:
  aim: set up backups
  steps:
    - {set: Backup/Frequency, to: Daily, slip: Weekly}
    - {set: Backup/Backup network, to: Unmetered, slip: Home only}
    - {set: Photo Box/Background data, to: "on", twin: Photo Lab/Background data}
lost-phone:
  aim: prepare for losing the phone
  steps:
    - {set: Lock screen/Lock delay, to: 15 seconds, slip: 1 minute}
    - {set: Safety/Emergency contact, to: "5550142", slip: "5550412", twin: Safety/Medical notes}
    - {set: About phone/Device name, to: Juniper, slip: Jupiter}
