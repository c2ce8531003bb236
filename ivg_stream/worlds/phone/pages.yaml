# The Settings app. A page is linked from one of the pages that it is `under`: the layout picks which, and
# shuffles the rows, but for those marked `first`. `each` repeats a page for every app.
apps: {Chirp: bell, Chatter: chat, Trail Map: pin, Trail Log: flag, Photo Lab: sun, Photo Box: picture,
  Weather: cloud, Music: note}
built_in: {Clock: clock, Calendar: calendar, Mail: mail, Browser: globe, Files: folder, Wallet: card, Notes: list}
pages:
  - {title: Settings}
  - {title: Network & internet, under: [Settings], icon: wifi, note: "Mobile, Wi-Fi", rows: [
      {switch: Airplane mode, confirm: Calls and data are affected.},
      {choice: Private DNS, options: [Automatic, Strict, Disabled]}]}
  - {title: Wi-Fi, under: [Network & internet], icon: wifi, rows: [
      {switch: Use Wi-Fi, value: "on", first: true, confirm: The current network is affected.},
      {password: Maple Cafe}, {password: Maple Guest}, {password: Harbor Office}, {password: Harbor Lobby},
      {password: City Library}, {switch: Public network alerts}]}
  - {title: Mobile network, under: [Network & internet], icon: bars, rows: [
      {switch: Mobile data, confirm: Apps may lose their connection.}, {switch: Roaming, confirm: Charges may apply.},
      {choice: Network mode, options: [5G, LTE, 3G, 2G]}, {switch: HD calls}, {info: Carrier, value: Northline}]}
  - {title: Hotspot, under: [Network & internet, Connected devices], icon: globe, rows: [
      {switch: Share connection, first: true}, {text: Hotspot name, value: Phone}, {text: Hotspot password, value: acorn905},
      {choice: Band, options: [Standard, Extended, Dual]}, {switch: USB tethering, confirm: A computer could use your data.}]}
  - {title: Data usage, under: [Network & internet, Mobile network], icon: chart, rows: [
      {switch: Data saver}, {choice: Data warning, options: [1 GB, 2 GB, 5 GB, 10 GB], value: 10 GB},
      {choice: Data limit, options: [1 GB, 2 GB, 5 GB, 10 GB], value: 10 GB}, {switch: Weekly summary},
      {info: Used this month, value: 3.4 GB}]}
  - {title: VPN, under: [Network & internet, Security], icon: lock, rows: [
      {switch: Permanent VPN, confirm: All traffic is affected.}, {text: Server address, value: vpn.example}]}
  - {title: Connected devices, under: [Settings], icon: devices, note: "Bluetooth, pairing", rows: [
      {switch: NFC, confirm: Contactless payments are affected.}, {switch: Driving mode}]}
  - {title: Bluetooth, under: [Connected devices], icon: bluetooth, rows: [
      {switch: Use Bluetooth, first: true}, {text: Bluetooth name, value: Phone}, {switch: Discoverable},
      {switch: Fast pairing}, {choice: Audio quality, options: [Standard, Balanced, Lossless]}]}
  - {title: Nearby sharing, under: [Connected devices, Network & internet], icon: devices, rows: [
      {radio: Visible to, options: [Everyone, Contacts, Hidden]}, {switch: Receive automatically}]}
  - {title: Printing, under: [Connected devices], icon: list, rows: [
      {switch: Print service}, {choice: Paper size, options: [A4, Letter, Legal]}]}
  - {title: Apps, under: [Settings], icon: grid, note: "Installed apps, defaults"}
  - {title: "{app}", each: true, under: [Apps], rows: [
      {switch: Background data}, {choice: Battery use, options: [Optimized, Unrestricted, Restricted]},
      {switch: Automatic updates, confirm: New versions are affected.}, {info: Version, value: 4.2.1}]}
  - {title: "{app} permissions", label: Permissions, each: true, under: ["{app}"], icon: shield, rows: [
      {choice: Location access, options: [Always allowed, While in use, Ask every time, Denied]},
      {switch: Camera}, {switch: Microphone}, {switch: Contacts}, {switch: Call logs, confirm: This covers your call history.}]}
  - {title: "{app} alerts", label: Alerts, each: true, under: ["{app}"], icon: bell, rows: [
      {switch: Banners}, {switch: Badges}, {switch: Promotions}, {radio: Alert style, options: [Loud, Gentle, Silent]}]}
  - {title: Default apps, under: [Apps, System], icon: grid, rows: [
      {choice: Maps app, options: [Trail Map, Trail Log]}, {choice: Gallery app, options: [Photo Box, Photo Lab]}]}
  - {title: Notifications, under: [Settings], icon: bell, note: "History, conversations", rows: [
      {switch: Notification history, confirm: Saved notifications are affected.}, {switch: Bubbles}, {switch: Snoozing},
      {choice: Previews, options: [Full text, Sender only, Hidden]}]}
  - {title: Emergency alerts, under: [Notifications, Safety], icon: flag, rows: [
      {switch: Severe threats, confirm: Official warnings are affected.}, {switch: Test alerts}]}
  - {title: Quiet hours, under: [Notifications, Sound & vibration, Wellbeing], icon: moon, rows: [
      {switch: Use schedule, first: true}, {choice: Start time, options: [8 PM, 9 PM, 10 PM, 11 PM]},
      {choice: End time, options: [5 AM, 6 AM, 7 AM, 8 AM]}, {choice: Days, options: [Daily, Weekdays, Weekends]},
      {switch: Repeat callers}, {switch: Alarms override, confirm: You could miss an alarm.}]}
  - {title: Battery, under: [Settings], icon: battery, note: 78% left, rows: [
      {switch: Battery percentage}, {switch: Adaptive charging, confirm: Battery life is affected.},
      {choice: Charge limit, options: [Unlimited, Balanced, Strict]}]}
  - {title: Battery saver, under: [Battery], icon: battery, rows: [
      {switch: Saver schedule, first: true}, {slider: Saver threshold, value: 10%}, {switch: Saver reminders},
      {choice: Saver level, options: [Standard, Strong, Extreme]}]}
  - {title: Battery health, under: [Battery], icon: heart, rows: [{info: Capacity, value: 94%}, {info: Cycles, value: "212"}]}
  - {title: Storage, under: [Settings], icon: folder, note: 61 GB free, rows: [
      {switch: Smart cleanup, confirm: Old files are affected.}, {choice: Trash period, options: [7 days, 30 days, 60 days]},
      {info: Free space, value: 61 GB}]}
  - {title: Sound & vibration, under: [Settings], icon: speaker, note: "Volume, ringing", rows: [
      {slider: Media volume, value: 60%}, {slider: Ring volume, value: 60%}, {slider: Alarm volume, value: 60%},
      {choice: Ringtone, options: [Chimes, Marimba, Pulse, Ripple]}, {switch: Touch sounds}]}
  - {title: Haptics, under: [Sound & vibration, Accessibility], icon: devices, rows: [
      {switch: Call vibration}, {switch: Keyboard vibration}, {slider: Strength, value: 50%}]}
  - {title: Display, under: [Settings], icon: sun, note: "Theme, brightness", rows: [
      {slider: Brightness, value: 80%, first: true}, {switch: Dark theme}, {switch: Auto rotate},
      {choice: Screen timeout, options: [15 seconds, 30 seconds, 1 minute, 2 minutes, 10 minutes], value: 30 seconds},
      {choice: Colors, options: [Natural, Boosted, Vivid]}]}
  - {title: Night light, under: [Display, Wellbeing], icon: moon, rows: [
      {switch: Warm tint, first: true}, {slider: Intensity, value: 30%}, {switch: Gradual fade},
      {choice: Tint schedule, options: [Manual, Sunset, Bedtime, Midnight]}]}
  - {title: Text & size, under: [Display, Accessibility], icon: list, rows: [
      {choice: Font size, options: [Small, Default, Large, Largest], value: Default}, {switch: Bold text},
      {choice: Icon size, options: [Small, Default, Large, Largest], value: Default}, {switch: High contrast}]}
  - {title: Lock screen, under: [Display, Security], icon: lock, rows: [
      {text: Owner message}, {switch: Wallet shortcut}, {switch: Wake on lift},
      {choice: Lock delay, options: [Instant, 15 seconds, 1 minute, 10 minutes], value: 10 minutes}]}
  - {title: Wallpaper & style, under: [Settings, Display], icon: picture, note: "Colors, app grid", rows: [
      {switch: Themed icons}, {radio: App grid, options: [Roomy, Regular, Compact]}]}
  - {title: Accessibility, under: [Settings], icon: person, note: "Vision, hearing, touch", rows: [
      {switch: Screen reader, confirm: Touch gestures are affected.}, {switch: Mono audio}, {switch: Color inversion}]}
  - {title: Captions, under: [Accessibility, Sound & vibration], icon: chat, rows: [
      {switch: Live captions, first: true}, {choice: Caption size, options: [Small, Default, Large, Largest], value: Default},
      {switch: Sound labels}, {choice: Caption style, options: [Plain, Boxed, Outlined]}]}
  - {title: Magnification, under: [Accessibility], icon: search, rows: [{switch: Magnifier}, {slider: Zoom level, value: 40%}]}
  - {title: Security, under: [Settings], icon: lock, note: "Screen lock, tracking", rows: [
      {switch: Device finder, confirm: Finding a lost phone is affected.}, {switch: App pinning}, {switch: Theft protection}]}
  - {title: Fingerprint, under: [Security], icon: person, rows: [{switch: Fingerprint unlock}, {switch: Verify purchases}]}
  - {title: Privacy, under: [Settings], icon: shield, note: "Ads, activity", rows: [
      {switch: Clipboard alerts}, {switch: Visible passwords}, {switch: Usage reports}, {switch: Crash reports},
      {choice: Activity history, options: [Forever, 3 months, 18 months, 36 months]}]}
  - {title: Ads, under: [Privacy, Accounts], icon: chart, rows: [
      {switch: Personalized ads}, {switch: Ad measurement}, {switch: Ad topics, confirm: Saved topics are affected.}]}
  - {title: Location, under: [Settings, Privacy], icon: pin, note: "Access, scanning", rows: [
      {switch: Use location, first: true, confirm: Maps and weather are affected.}, {switch: Network scanning},
      {radio: Accuracy, options: [Precise, Approximate]}]}
  - {title: Safety, under: [Settings], icon: heart, note: "SOS, medical details", rows: [
      {text: Emergency contact}, {text: Medical notes}, {switch: Crash detection, confirm: Calls for help are affected.},
      {switch: Emergency SOS}, {choice: Countdown, options: [5 seconds, 15 seconds, 30 seconds]}]}
  - {title: Accounts, under: [Settings], icon: person, note: "Sync, autofill", rows: [
      {switch: Automatic sync, confirm: Mail and contacts are affected.}, {switch: Autofill}]}
  - {title: Backup, under: [Accounts, System, Storage], icon: cloud, rows: [
      {switch: Cloud backup, first: true}, {choice: Frequency, options: [Monthly, Weekly, Daily, Hourly]},
      {switch: Include videos}, {switch: Include messages}, {radio: Backup network, options: [Any network, Unmetered, Home only]}]}
  - {title: Wellbeing, under: [Settings], icon: flag, note: "Screen time, focus", rows: [
      {choice: Daily goal, options: [1 hour, 2 hours, 3 hours, 4 hours], value: 4 hours}, {switch: Focus mode},
      {switch: Grayscale}]}
  - {title: System, under: [Settings], icon: gear, note: "Languages, time", rows: [{switch: Multiple users}]}
  - {title: Languages, under: [System], icon: globe, rows: [
      {choice: Temperature, options: [Celsius, Fahrenheit, Kelvin]}, {choice: Week start, options: [Monday, Saturday, Sunday]},
      {switch: Spell checker}]}
  - {title: Typing, under: [System, Languages], icon: list, rows: [
      {switch: Autocorrect}, {switch: Suggestions}, {switch: Glide input}, {choice: Key layout, options: [Qwerty, Azerty, Dvorak]}]}
  - {title: Date & time, under: [System], icon: clock, rows: [
      {switch: Network time, confirm: The clock is affected.}, {switch: 24 hour clock},
      {choice: Time zone, options: [London, Lisbon, Tokyo, Toronto, Denver]}]}
  - {title: Gestures, under: [System, Accessibility], icon: devices, rows: [{switch: Camera shortcut}, {switch: One handed mode}]}
  - {title: Software update, under: [System, About phone], icon: cloud, rows: [
      {switch: Overnight installs}, {info: Status, value: Up to date}]}
  - {title: About phone, under: [Settings, System], icon: info, note: "Name, model", rows: [
      {text: Device name, value: Phone, first: true}, {switch: Diagnostics}, {info: Model, value: Slate 7},
      {info: Build number, value: S7.2408}]}
